from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from scoring import Scheme
from tournament.names import LONGEST_NAME

LONGEST_SLUG = 50
MOST_ROUNDS = 100
MOST_MINUTES = 600
LONGEST_ANNOUNCEMENT = 120


class Scene(models.TextChoices):
    """What a projector can be pinned to."""

    WELCOME = "welcome", _("Welcome")
    SEATING = "seating", _("Who sits where")
    CLOCK = "clock", _("Clock")
    STANDINGS = "standings", _("Standings")
    BREAK = "break", _("Announcement")
    PODIUM = "podium", _("Podium")


class Tournament(models.Model):
    slug = models.SlugField(max_length=LONGEST_SLUG, unique=True)
    name = models.CharField(max_length=LONGEST_NAME)
    seed = models.BigIntegerField()
    scoring = models.JSONField()
    tiebreaks = models.JSONField()
    time_zone = models.CharField(max_length=64)
    # For printouts and exports. Without a language they are in that of whoever asks.
    language = models.CharField(max_length=2, choices=[("de", "Deutsch"), ("en", "English")], blank=True)
    date = models.DateField(null=True)
    place = models.CharField(max_length=LONGEST_NAME, blank=True)
    unlisted = models.BooleanField(default=False)
    teams_report = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)
    deleted_at = models.DateTimeField(null=True)

    pinned = models.CharField(max_length=20, choices=Scene, blank=True)
    announcement = models.CharField(max_length=LONGEST_ANNOUNCEMENT, blank=True)
    # The public sees the results as they stood at this revision.
    frozen_at = models.PositiveIntegerField(null=True)
    # During the reveal: the best rank that the projector shows so far.
    revealed = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return self.name

    @cached_property
    def scheme(self) -> Scheme:
        return Scheme.from_json(self.scoring)


class Stage(models.Model):
    """A run of rounds that are drawn one way."""

    class Kind(models.TextChoices):
        QUALIFYING = "qualifying"
        FINALS = "finals"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.QUALIFYING)
    format = models.CharField(max_length=20)
    planned_rounds = models.PositiveSmallIntegerField()
    # None where games are untimed.
    minutes = models.PositiveSmallIntegerField(null=True, default=30)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "kind"], name="one_stage_of_a_kind"),
            models.CheckConstraint(condition=Q(planned_rounds__range=(1, MOST_ROUNDS)), name="rounds_in_range"),
        ]

    def __str__(self) -> str:
        return self.kind
