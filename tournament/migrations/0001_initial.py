import uuid

import django.db.models.deletion
import django.db.models.expressions
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
            ],
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("qualifying", "Qualifying"), ("finals", "Finals")],
                        default="qualifying",
                        max_length=20,
                    ),
                ),
                ("format", models.CharField(max_length=20)),
                ("planned_rounds", models.PositiveSmallIntegerField()),
                ("full_schedule", models.BooleanField(default=False)),
                ("groups", models.PositiveSmallIntegerField(default=1)),
                ("finalists", models.PositiveSmallIntegerField(default=0)),
                ("third_place", models.BooleanField(default=False)),
                ("settled", models.CharField(blank=True, max_length=64)),
                ("minutes", models.PositiveSmallIntegerField(default=30, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(unique=True)),
                ("name", models.CharField(max_length=100)),
                ("seed", models.BigIntegerField()),
                ("scoring", models.JSONField()),
                ("tiebreaks", models.JSONField()),
                ("house_rules", models.JSONField(default=list)),
                ("time_zone", models.CharField(max_length=64)),
                (
                    "language",
                    models.CharField(blank=True, choices=[("de", "Deutsch"), ("en", "English")], max_length=2),
                ),
                ("date", models.DateField(null=True)),
                ("place", models.CharField(blank=True, max_length=100)),
                ("unlisted", models.BooleanField(default=False)),
                ("teams_report", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("turns", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                ("deleted_at", models.DateTimeField(null=True)),
                ("start_time", models.TimeField(null=True)),
                ("end_time", models.TimeField(null=True)),
                ("tables", models.PositiveSmallIntegerField(null=True)),
                ("changeover", models.PositiveSmallIntegerField(default=10)),
                ("breaks", models.JSONField(default=list)),
                (
                    "pinned",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("welcome", "Welcome"),
                            ("seating", "Who sits where"),
                            ("clock", "Clock"),
                            ("standings", "Standings"),
                            ("break", "Announcement"),
                            ("bracket", "Finals"),
                            ("timetable", "Timetable"),
                            ("podium", "Podium"),
                            ("game", "Live game"),
                        ],
                        max_length=20,
                    ),
                ),
                ("announcement", models.CharField(blank=True, max_length=120)),
                ("frozen_at", models.PositiveIntegerField(null=True)),
                ("revealed", models.PositiveIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("seated_in", models.PositiveIntegerField()),
                ("published_in", models.PositiveIntegerField(null=True)),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("basis", models.CharField(blank=True, max_length=64)),
                ("started_at", models.DateTimeField(null=True)),
                ("ends_at", models.DateTimeField(null=True)),
                ("paused_at", models.DateTimeField(null=True)),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rounds", to="tournament.stage"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rounds", to="tournament.tournament"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("for_third", models.BooleanField(default=False)),
                ("chosen", models.CharField(blank=True, choices=[("a", "a"), ("b", "b")], max_length=1)),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tables", to="tournament.round"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("goal_a", models.PositiveSmallIntegerField(null=True)),
                ("nest_a", models.PositiveSmallIntegerField(null=True)),
                ("distance_a", models.PositiveSmallIntegerField(null=True)),
                ("goal_b", models.PositiveSmallIntegerField(null=True)),
                ("nest_b", models.PositiveSmallIntegerField(null=True)),
                ("distance_b", models.PositiveSmallIntegerField(null=True)),
                ("closer", models.CharField(blank=True, max_length=5)),
                ("no_show", models.CharField(blank=True, max_length=4)),
                ("entered_in", models.PositiveIntegerField()),
                ("superseded_in", models.PositiveIntegerField(null=True)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="results", to="tournament.table"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("goal_a", models.PositiveSmallIntegerField(null=True)),
                ("nest_a", models.PositiveSmallIntegerField(null=True)),
                ("distance_a", models.PositiveSmallIntegerField(null=True)),
                ("goal_b", models.PositiveSmallIntegerField(null=True)),
                ("nest_b", models.PositiveSmallIntegerField(null=True)),
                ("distance_b", models.PositiveSmallIntegerField(null=True)),
                ("closer", models.CharField(blank=True, max_length=5)),
                ("no_show", models.CharField(blank=True, max_length=4)),
                ("side", models.CharField(max_length=1)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="reports", to="tournament.table"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=203)),
                ("key", models.TextField()),
                (
                    "presence",
                    models.CharField(
                        choices=[
                            ("expected", "not here yet"),
                            ("present", "here"),
                            ("pausing", "sits out the next round"),
                            ("withdrawn", "withdrawn"),
                        ],
                        default="present",
                        max_length=20,
                    ),
                ),
                ("paused_round", models.PositiveSmallIntegerField(null=True)),
                ("stand_by", models.BooleanField(default=False)),
                ("fixed_table", models.PositiveSmallIntegerField(null=True)),
                ("chosen_group", models.PositiveSmallIntegerField(null=True)),
                ("slot", models.PositiveIntegerField(null=True)),
                ("finals_seed", models.PositiveSmallIntegerField(null=True)),
                ("link_version", models.PositiveIntegerField(default=1)),
                (
                    "only_round",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournament.round"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="teams", to="tournament.tournament"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("side", models.CharField(default="a", max_length=1)),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="tournament.round"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="tournament.table",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="seats", to="tournament.team"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Partner",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournament.round"
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="partnerships", to="tournament.team"
                    ),
                ),
                (
                    "pair",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="partners", to="tournament.team"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="members", to="tournament.player"
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="members", to="tournament.team"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="stage",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="stages", to="tournament.tournament"
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="players", to="tournament.tournament"
            ),
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("role", models.CharField(choices=[("helper", "Helper"), ("organiser", "Organiser")], max_length=20)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="tournament.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Logo",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("picture", models.BinaryField()),
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="logo", to="tournament.tournament"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Key",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("sign-in", "Sign In"),
                            ("invitation", "Invitation"),
                            ("script", "Script"),
                            ("password", "Password"),
                            ("installation", "Installation"),
                        ],
                        max_length=20,
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("label", models.CharField(blank=True, max_length=100)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="keys",
                        to="tournament.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("kind", models.CharField(max_length=200)),
                ("arguments", models.JSONField(default=dict)),
                ("actor_kind", models.CharField(max_length=20)),
                ("actor_name", models.TextField(blank=True)),
                ("language", models.CharField(max_length=10)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, db_index=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("attempt", models.PositiveIntegerField(default=1)),
                ("alive_at", models.DateTimeField()),
                ("done", models.PositiveIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0)),
                ("notes", models.JSONField(default=list)),
                ("filename", models.CharField(blank=True, max_length=200)),
                ("download", models.BinaryField(default=b"")),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="jobs", to="tournament.tournament"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GameLog",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "source",
                    models.CharField(
                        choices=[("file", "File"), ("recorder", "Recorder"), ("board", "Board")],
                        default="file",
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=200)),
                ("content", models.BinaryField()),
                ("original", models.BinaryField(null=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("changed_in", models.PositiveIntegerField()),
                ("link_version", models.PositiveIntegerField(default=1)),
                ("status", models.CharField(blank=True, max_length=10)),
                ("headers", models.JSONField(default=dict)),
                ("fault_line", models.PositiveIntegerField(null=True)),
                ("stood", models.BooleanField(default=False)),
                ("tallies", models.JSONField(null=True)),
                (
                    "overruled_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournament.result",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="game_logs",
                        to="tournament.table",
                    ),
                ),
                (
                    "team_ac",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="tournament.team"
                    ),
                ),
                (
                    "team_bd",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="tournament.team"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="game_logs",
                        to="tournament.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveIntegerField()),
                ("at", models.DateTimeField()),
                ("actor_kind", models.CharField(max_length=20)),
                ("actor_name", models.TextField(blank=True)),
                ("kind", models.CharField(max_length=30)),
                ("details", models.JSONField()),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="events", to="tournament.tournament"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Backup",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revision", models.PositiveIntegerField()),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("round", "After round %(about)s"),
                            ("take back", "Before round %(about)s was taken back"),
                            ("removal", "Before “%(about)s” was removed"),
                        ],
                        max_length=20,
                    ),
                ),
                ("about", models.TextField()),
                ("packed", models.BinaryField()),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="backups", to="tournament.tournament"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(fields=("round", "number"), name="one_table_a_number"),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(condition=models.Q(("number__gte", 1)), name="tables_count_from_one"),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("closer__in", ["", "a", "b", "level"]),
                        ("goal_a__isnull", False),
                        ("goal_b__isnull", False),
                        ("nest_a__isnull", False),
                        ("nest_b__isnull", False),
                        ("no_show", ""),
                        (
                            "goal_a__lte",
                            django.db.models.expressions.CombinedExpression(models.Value(8), "-", models.F("nest_a")),
                        ),
                        (
                            "goal_b__lte",
                            django.db.models.expressions.CombinedExpression(models.Value(8), "-", models.F("nest_b")),
                        ),
                        models.Q(("goal_a", 8), ("goal_b", 8), _negated=True),
                    ),
                    models.Q(
                        ("goal_a__isnull", True),
                        ("goal_b__isnull", True),
                        ("nest_a__isnull", True),
                        ("nest_b__isnull", True),
                        ("no_show__in", ["a", "b", "both"]),
                    ),
                    _connector="OR",
                ),
                name="result_is_possible",
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(
                condition=models.Q(("superseded_in", None)), fields=("table",), name="one_result_stands"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("closer__in", ["", "a", "b", "level"]),
                        ("goal_a__isnull", False),
                        ("goal_b__isnull", False),
                        ("nest_a__isnull", False),
                        ("nest_b__isnull", False),
                        ("no_show", ""),
                        (
                            "goal_a__lte",
                            django.db.models.expressions.CombinedExpression(models.Value(8), "-", models.F("nest_a")),
                        ),
                        (
                            "goal_b__lte",
                            django.db.models.expressions.CombinedExpression(models.Value(8), "-", models.F("nest_b")),
                        ),
                        models.Q(("goal_a", 8), ("goal_b", 8), _negated=True),
                    ),
                    models.Q(
                        ("goal_a__isnull", True),
                        ("goal_b__isnull", True),
                        ("nest_a__isnull", True),
                        ("nest_b__isnull", True),
                        ("no_show__in", ["a", "b", "both"]),
                    ),
                    _connector="OR",
                ),
                name="report_is_possible",
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(fields=("table", "side"), name="one_report_a_side"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("round", "team"), name="a_team_sits_once_a_round"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "side"), name="one_team_a_side"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("side__in", ["a", "b"])), name="a_table_has_two_sides"
            ),
        ),
        migrations.AddConstraint(
            model_name="partner",
            constraint=models.UniqueConstraint(fields=("round", "entrant"), name="one_partner_a_round"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("team", "position"), name="one_player_a_position"),
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.UniqueConstraint(
                condition=models.Q(("only_round", None)), fields=("tournament", "key"), name="one_team_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.UniqueConstraint(fields=("tournament", "fixed_table"), name="one_team_keeps_a_table"),
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.UniqueConstraint(fields=("tournament", "slot"), name="one_team_a_slot"),
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.UniqueConstraint(fields=("tournament", "finals_seed"), name="one_team_a_seed"),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(fields=("tournament", "kind"), name="one_stage_of_a_kind"),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.CheckConstraint(
                condition=models.Q(("planned_rounds__range", (1, 100))), name="rounds_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.CheckConstraint(
                condition=models.Q(("finalists__lte", 128), ("groups__gte", 1)), name="stage_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("tournament", "number"), name="one_round_a_number"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.CheckConstraint(condition=models.Q(("number__range", (1, 100))), name="round_in_range"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("tournament", "user"), name="one_role_a_user"),
        ),
        migrations.AddConstraint(
            model_name="gamelog",
            constraint=models.UniqueConstraint(
                condition=models.Q(("source", "recorder")), fields=("table",), name="one_recording_a_table"
            ),
        ),
    ]
