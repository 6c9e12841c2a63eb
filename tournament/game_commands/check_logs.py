"""topdog check-logs FILE... [--json]"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import scoring
from engine import MAX_LOG_BYTES, TEAMS, Note, Position, Team, Verdict, check
from tournament.game_commands.console import Console, Refused
from tournament.game_commands.options import Parser
from tournament.game_commands.picture import picture

_WITH_RESULT = ("won", "aborted")


def main(arguments: Sequence[str], console: Console) -> int:
    parser = Parser(console)
    parser.add("files", nargs="+", metavar="FILE")
    parser.add("--json", action="store_true")
    options = parser.parse_args(arguments) if "--" in arguments else parser.parse_intermixed_args(arguments)
    statuses: Counter[str] = Counter()
    for name in console.counted([name for pattern in options.files for name in matching(pattern)]):
        try:
            verdict = check(_read(name, console))
        except Refused as refusal:
            statuses["unreadable"] += 1
            record = {
                "file": name,
                "status": "unreadable",
                "line": None,
                "rule": "cannot-open",
                "message": str(refusal),
            }
            lines = [f"{name}: {console.say('unreadable')}", str(refusal)]
            console.result(json.dumps(record) if options.json else "\n  ".join(lines))
        else:
            statuses[verdict.status] += 1
            console.result(
                json.dumps({"file": name} | _record(verdict, console.language))
                if options.json
                else "\n  ".join(_report(name, verdict, console))
            )
    if statuses.total() > 1 and not options.json:
        console.tell(console.say("summary", count=statuses.total(), parts=_counts(statuses, console)))
    return 1 if statuses["illegal"] or statuses["unreadable"] else 0


def matching(pattern: str) -> list[str]:
    """Windows leaves wildcards to the program."""
    if "*" not in pattern and "?" not in pattern:
        return [pattern]
    import glob

    return sorted(glob.glob(pattern.replace("[", "[[]"))) or [pattern]  # noqa: PTH207 (Path.glob takes no drive)


def _read(name: str, console: Console) -> bytes:
    path = Path(name)
    try:
        if path.is_dir():
            raise Refused(console.say("folder", pattern=path / "*.dog"))
        with path.open("rb") as file:
            # One byte more than allowed is enough for the referee to refuse it.
            return file.read(MAX_LOG_BYTES + 1)
    except OSError as error:
        raise Refused(console.say("cannot-open", cause=console.cause(error))) from error


def _scores(position: Position) -> tuple[scoring.Score, scoring.Score]:
    result = scoring.GameResult(scoring.Tally(*position.tally("ac")), scoring.Tally(*position.tally("bd")))
    return scoring.score(result, scoring.PRESETS["dog-and-dine"])


def _record(verdict: Verdict, language: str) -> dict[str, object]:
    record: dict[str, object] = {"status": verdict.status}
    if fault := verdict.fault:
        record |= {"line": fault.line, "rule": fault.rule, "message": fault.explain(language)}
    record["position"] = str(verdict.position)
    if not fault:
        goal, nest, distance = zip(*map(verdict.position.tally, TEAMS), strict=True)
        record |= {"goal": goal, "nest": nest, "distance": distance}
    if verdict.status in _WITH_RESULT:
        record["points"] = [float(score.points) for score in _scores(verdict.position)]
    for key, notes in (("warnings", verdict.warnings), ("unjudged", verdict.unjudged)):
        record[key] = [{"line": note.line, "rule": note.key, "message": note.explain(language)} for note in notes]
    return record | {"headers": verdict.headers}


def _report(name: str, verdict: Verdict, console: Console) -> Iterator[str]:
    position, say = verdict.position, console.say
    yield f"{name}: {say(verdict.status, team=position.winner and _team(verdict, position.winner))}"
    if verdict.fault:
        yield verdict.fault.explain(console.language)
    if refused := verdict.refused:
        yield f"> {refused}"
        yield say("before", position=position)
        yield from picture(position, refused, console.language)
    elif verdict.status in _WITH_RESULT:
        for team, score in zip(TEAMS, _scores(position), strict=True):
            tally = say("tally", **position.tally(team)._asdict())
            yield f"{_team(verdict, team)}: {score.explain(console.language)} ({tally})"
    elif verdict.status == "unfinished":
        yield say("stops" if verdict.frames[-1].entry else "no lines", turn=verdict.frames[-1].turn)
        yield say("position", position=position)
    yield from _notes("warning", verdict.warnings, console)
    yield from _notes("unjudged", verdict.unjudged, console)


def _team(verdict: Verdict, team: Team) -> str:
    # A terminal would obey control characters in a name.
    name = "".join(filter(str.isprintable, verdict.headers.get(f"team {team}", "")[:100]))
    return f"{name} ({team})" if name else team


def _notes(label: str, notes: Sequence[Note], console: Console) -> Iterator[str]:
    """A log without hands has dozens, so each kind is told once."""
    for key, count in Counter(note.key for note in notes).items():
        first = next(note for note in notes if note.key == key)
        more = f" {console.say('likewise', count=count - 1)}" if count > 1 else ""
        yield console.say(label, note=first.explain(console.language)) + more


def _counts(statuses: Counter[str], console: Console) -> str:
    return ", ".join(
        console.say("count won", count=count) if status == "won" else f"{count} {console.say(status)}"
        for status, count in statuses.most_common()
    )
