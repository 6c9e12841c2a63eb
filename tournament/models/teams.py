from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tournament.models.tournaments import Tournament
from tournament.names import LONGEST_NAME

MOST_TEAMS = 5000


class Presence(models.TextChoices):
    """Only teams that are present are drawn."""

    EXPECTED = "expected", _("not here yet")
    PRESENT = "present", _("here")
    PAUSING = "pausing", _("sits out the next round")
    WITHDRAWN = "withdrawn", _("withdrawn")


class Player(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="players")
    name = models.CharField(max_length=LONGEST_NAME)

    def __str__(self) -> str:
        return self.name


class Team(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="teams")
    name = models.CharField(max_length=2 * LONGEST_NAME + len(" & "))
    key = models.TextField()  # names.name_key(name)
    presence = models.CharField(max_length=20, choices=Presence, default=Presence.PRESENT)
    # The round that a pausing team sits out. After it the team is present again, with no write needed.
    paused_round = models.PositiveSmallIntegerField(null=True)
    # Plays the team that would have the bye, and is not ranked.
    stand_by = models.BooleanField(default=False)
    fixed_table = models.PositiveSmallIntegerField(null=True)
    # Raising it revokes the team's secret link.
    link_version = models.PositiveIntegerField(default=1)
    # Set where partners change: the team lasts for this round only.
    only_round = models.ForeignKey("tournament.Round", models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "key"], condition=Q(only_round=None), name="one_team_a_name"),
            models.UniqueConstraint(fields=["tournament", "fixed_table"], name="one_team_keeps_a_table"),
        ]

    def __str__(self) -> str:
        return self.name


class Member(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.CASCADE, related_name="members")
    position = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "position"], name="one_player_a_position")]

    def __str__(self) -> str:
        return f"{self.player} in {self.team}"
