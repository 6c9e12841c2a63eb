"""What the engine says to people, in English and German. The keys are those that scripts see."""

from collections.abc import Mapping

_BREACHES = {
    # One play.
    "no-figure": ("there is no figure on {field}.", "auf {field} steht keine Figur."),
    "not-own-figure": (
        "the figure on {field} belongs to {owner}, but {seat} moves the figures of {own}.",
        "die Figur auf {field} gehört {owner}, {seat} zieht aber mit den Figuren von {own}.",
    ),
    "partner-too-early": (
        "the figure on {field} is the partner's. {seat} may move it only with all four own figures in the goal.",
        "die Figur auf {field} gehört dem Teampartner. {seat} darf sie erst ziehen, "
        "wenn alle vier eigenen Figuren im Zielbereich sind.",
    ),
    "card-cannot-start": (
        "only an Ace, a King or a Joker starts a figure, and the card is {card}.",
        "nur Ass, König und Joker starten eine Figur, gespielt ist aber {card}.",
    ),
    "nest-empty": ("{own} has no figure left in the nest.", "{own} hat keine Figur mehr im Nest."),
    "start-blocked": (
        "a fresh figure stands on {field}, so no second one can start.",
        "auf {field} steht eine frisch gestartete Figur, darum kann keine zweite starten.",
    ),
    "wrong-distance": (
        "from {origin} to {target} is {steps} forward, but the card played goes {values}.",
        "von {origin} nach {target} geht es {steps} vorwärts, die gespielte Karte zählt aber {values}.",
    ),
    "backward": (
        "from {origin} to {target} is {steps} backward. Only a 4 goes backward, and by exactly 4.",
        "von {origin} nach {target} geht es {steps} rückwärts. Rückwärts geht nur die Vier, und zwar genau 4.",
    ),
    "no-step": ("the figure on {field} does not move.", "die Figur auf {field} bewegt sich nicht."),
    "passes-fresh": (
        "the figure on {origin} cannot pass {field}, where a fresh figure stands.",
        "die Figur auf {origin} kommt nicht an {field} vorbei, dort steht eine frisch gestartete Figur.",
    ),
    "lands-on-fresh": (
        "the figure on {origin} cannot land on {field}, where a fresh figure stands.",
        "die Figur auf {origin} kann nicht auf {field} landen, dort steht eine frisch gestartete Figur.",
    ),
    "fresh-into-goal": (
        "the figure on {origin} is fresh, and may not go straight into the goal.",
        "die Figur auf {origin} ist frisch gestartet und darf nicht direkt in den Zielbereich.",
    ),
    "goal-blocked": (
        "the figure on {origin} cannot reach {target}, as {field} is taken. In the goal nobody jumps or captures.",
        "die Figur auf {origin} kommt nicht nach {target}, weil {field} besetzt ist. "
        "Im Zielbereich wird weder übersprungen noch geschlagen.",
    ),
    "back-in-goal": (
        "the figure on {origin} is in the goal, and only moves further in.",
        "die Figur auf {origin} ist im Zielbereich und zieht dort nur noch vorwärts.",
    ),
    "not-own-goal": (
        "the figure on {origin} belongs to {owner}, and {target} is another seat's goal.",
        "die Figur auf {origin} gehört {owner}, und {target} liegt in einem fremden Zielbereich.",
    ),
    "card-cannot-split": (
        "only a 7 is shared out in legs, and the card is {card}.",
        "nur die Sieben wird aufgeteilt, gespielt ist aber {card}.",
    ),
    "seven-too-short": (
        "the legs add up to {steps}, but a 7 is used in full.",
        "die Teilzüge ergeben {steps}, die Sieben muss aber ganz gefahren werden.",
    ),
    "seven-too-long": (
        "with {origin}-{target} the legs add up to {steps}, but a 7 has only 7 steps.",
        "mit {origin}-{target} ergeben die Teilzüge {steps}, die Sieben hat aber nur 7 Schritte.",
    ),
    "jack-cannot-walk": (
        "a Jack swaps two figures, and takes no steps.",
        "der Bube tauscht zwei Figuren und fährt keine Schritte.",
    ),
    "card-cannot-swap": (
        "only a Jack or a Joker swaps figures, and the card is {card}.",
        "nur Bube und Joker tauschen Figuren, gespielt ist aber {card}.",
    ),
    "swap-in-goal": (
        "{field} is in the goal, where no figure is swapped.",
        "{field} liegt im Zielbereich, dort wird keine Figur getauscht.",
    ),
    "swap-fresh": (
        "the figure on {field} is fresh, and cannot be swapped.",
        "die Figur auf {field} ist frisch gestartet und kann nicht getauscht werden.",
    ),
    "swap-one-own": (
        "of the figures on {origin} and {target}, exactly one must belong to {own}.",
        "von den Figuren auf {origin} und {target} muss genau eine {own} gehören.",
    ),
    "swap-own-first": (
        "a swap names the own figure first: {target}x{origin}.",
        "beim Tausch steht die eigene Figur zuerst: {target}x{origin}.",
    ),
    "card-cannot-idle": (
        "only a Jack may be played without effect, and the card is {card}.",
        "nur der Bube darf ohne Wirkung gespielt werden, gespielt ist aber {card}.",
    ),
    "idle-without-figure": (
        "a Jack without effect needs an own figure on the track, and {own} has none.",
        "für einen Buben ohne Wirkung braucht es eine eigene Figur auf der Bahn, und {own} hat keine.",
    ),
    "idle-with-play": (
        "{seat} may not play a Jack without effect, as another play was possible: {play}.",
        "{seat} darf den Buben nicht ohne Wirkung spielen, denn ein anderer Zug war möglich: {play}.",
    ),
    "joker-finish": (
        "by the house rules, a Joker may not bring in the eighth figure.",
        "nach den Hausregeln darf kein Joker die achte Figur in den Zielbereich bringen.",
    ),
    # The course of a game.
    "must-move": (
        "{seat} may not fold, as a play was possible: {play}.",
        "{seat} darf die Karten nicht ablegen, denn ein Zug war möglich: {play}.",
    ),
    "out-of-turn": ("it is {turn}'s turn, not {seat}'s.", "am Zug ist {turn}, nicht {seat}."),
    "no-cards-left": (
        "{seat} has no cards left in this deal. It is {turn}'s turn.",
        "{seat} hat in dieser Runde keine Karten mehr. Am Zug ist {turn}.",
    ),
    "card-not-held": ("{seat} does not hold the card {card}.", "{seat} hat die Karte {card} nicht auf der Hand."),
    "deal-too-early": (
        "no new deal can begin while {turn} still has cards.",
        "solange {turn} noch Karten hat, beginnt keine neue Runde.",
    ),
    "hand-size": (
        "deal {deal} gives each seat {size} cards, but {seat} holds {count}.",
        "in Runde {deal} werden je {size} Karten verteilt, {seat} hat aber {count}.",
    ),
    "fold-size": (
        "the whole hand is folded: {seat} has {size} left, but shows {count}.",
        "abgelegt werden alle Karten: {seat} hat noch {size}, zeigt aber {count}.",
    ),
    "second-hand": ("{seat} has already been dealt a hand.", "{seat} hat in dieser Runde schon Karten erhalten."),
    "second-gift": (
        "{seat} has already given a card, and partners swap only one.",
        "{seat} hat schon eine Karte weitergegeben, getauscht wird nur eine.",
    ),
    "gift-not-dealt": (
        "{seat} gives the card {card}, but was not dealt one. Partners swap at the same moment.",
        "{seat} gibt die Karte {card} weiter, hat aber keine solche erhalten. Getauscht wird gleichzeitig.",
    ),
    "play-has-begun": (
        "cards are dealt and swapped before play, but this deal is under way: {turn} still has cards.",
        "verteilt und getauscht wird vor dem Ausspielen, diese Runde läuft aber schon: {turn} hat noch Karten.",
    ),
    "gifts-missing": (
        "partners swap a card before play, and {seat} has not given one yet.",
        "vor dem Ausspielen wird im Team eine Karte getauscht, und {seat} hat noch keine weitergegeben.",
    ),
    "after-limit": (
        "at {clock} the time is up. The limit is {limit}:00.",
        "bei {clock} ist die Spielzeit vorbei. Sie endet bei {limit}:00.",
    ),
    "after-win": (
        "the game is over: team {team} has all 8 figures in the goal.",
        "das Spiel ist zu Ende: Team {team} hat alle 8 Figuren im Zielbereich.",
    ),
    "after-time": ("the game has already been aborted.", "das Spiel ist bereits abgebrochen."),
}

# What the reader wanted, in a sentence that ends with what it found.
_EXPECTED = {
    "expected-line": (
        "a seat (a, b, c or d), “deal”, “time”, or a header such as “table: 7”",
        "ein Platz (a, b, c oder d), «deal», «time» oder eine Kopfzeile wie «table: 7»",
    ),
    "expected-seat": ("a seat (a, b, c or d)", "ein Platz (a, b, c oder d)"),
    "expected-action": ("a card, “holds”, “gives” or “fold”", "eine Karte, «holds», «gives» oder «fold»"),
    "expected-card": ("a card (A, K, Q, J, 10 to 2, or Joker)", "eine Karte (A, K, Q, J, 10 bis 2 oder Joker)"),
    "expected-move": (
        "a move such as “a3-a8”, “a5xc7”, “start” or “idle”",
        "ein Zug wie «a3-a8», «a5xc7», «start» oder «idle»",
    ),
    "expected-leg": ("a leg such as “a3-a8”", "ein Teilzug wie «a3-a8»"),
    "expected-field": ("a field (a0 to d15, or g1 to g4)", "ein Feld (a0 bis d15 oder g1 bis g4)"),
    "expected-clock": ("minutes and seconds, such as “@29:41”", "eine Zeit in Minuten und Sekunden wie «@29:41»"),
    "expected-end": ("the end of the line", "das Ende der Zeile"),
    "expected-position": (
        "four seats between slashes, such as “a0* b5 g4 / b3 / - / d0*”",
        "eine Stellung mit vier Plätzen wie «a0* b5 g4 / b3 / - / d0*»",
    ),
    "expected-limit": ("whole minutes from 1 up, or “none”", "eine ganze Zahl von Minuten ab 1 oder «none»"),
    "expected-house-rule": (
        "“canadian seven”, “no joker finish” or “none”",
        "«canadian seven», «no joker finish» oder «none»",
    ),
}

_UNREADABLE = {
    **{
        key: (f"expected {english}, but found {{found}}.", f"erwartet wird {german}, da steht aber {{found}}.")
        for key, (english, german) in _EXPECTED.items()
    },
    "late-header": (
        "the header {found} comes after the game has begun. Move it to the top.",
        "die Kopfzeile {found} steht nach dem Beginn des Spiels. Setze sie an den Anfang.",
    ),
    "second-header": (
        "the header {found} is given twice. Keep one.",
        "die Kopfzeile {found} kommt zweimal vor. Behalte eine davon.",
    ),
    "too-many-figures": (
        "the position gives {seat} {count} figures, but a seat has only 4.",
        "in der Stellung hat {seat} {count} Figuren, ein Platz hat aber nur 4.",
    ),
    "shared-field": ("the position has two figures on {field}.", "in der Stellung stehen zwei Figuren auf {field}."),
    "fresh-off-start": (
        "a figure of {seat} is fresh only on {seat}0, not on {field}.",
        "frisch gestartet ist eine Figur von {seat} nur auf {seat}0, nicht auf {field}.",
    ),
    "two-winners": (
        "both teams have 8 figures in the goal, but the game ends when the first team has.",
        "beide Teams haben 8 Figuren im Zielbereich, das Spiel endet aber, sobald ein Team so weit ist.",
    ),
    "too-large": (
        "the log is larger than 1 MB, which is the limit. A whole game takes about 5 kB.",
        "das Protokoll ist grösser als die erlaubten 1 MB. Ein ganzes Spiel braucht etwa 5 kB.",
    ),
    "not-text": (
        "this is not a text file. Save the log as plain text.",
        "das ist keine Textdatei. Speichere das Protokoll als reinen Text.",
    ),
}

_NOTES = {
    # Warnings.
    "stock": (
        "the stock could not have held this card: {card}. Were the cards shuffled too early?",
        "diese Karte konnte nicht mehr im Kartenstock sein: {card}. Wurde zu früh gemischt?",
    ),
    "clock-backward": (
        "the clock shows less than at an earlier play.",
        "die Uhr zeigt weniger als bei einem früheren Zug.",
    ),
    "doubtful-fold": (
        "the folded cards are not shown, but any card could have been played here. Check this line.",
        "die abgelegten Karten sind nicht notiert, hier wäre aber jede Karte spielbar gewesen. Prüfe diese Zeile.",
    ),
    "stood": (
        "the table let an illegal play stand, and went on from the position on this line.",
        "der Tisch hat einen regelwidrigen Zug gelten lassen und mit der Stellung dieser Zeile weitergespielt.",
    ),
    # What could not be judged.
    "unseen-hands": (
        "not every hand and swap of this deal is shown, so it is open whether each card played was held.",
        "in dieser Runde sind nicht alle Karten und Tausche notiert, "
        "darum bleibt offen, ob jede gespielte Karte auf der Hand war.",
    ),
    "unseen-fold": (
        "not all folded cards are known, so it is open whether one could have been played.",
        "nicht alle abgelegten Karten sind bekannt, darum bleibt offen, ob eine spielbar war.",
    ),
    "unseen-idle": (
        "not all cards beside the Jack are known, so it is open whether one could have been played.",
        "nicht alle Karten neben dem Buben sind bekannt, darum bleibt offen, ob eine spielbar war.",
    ),
}

ENGLISH_AND_GERMAN = _BREACHES | _UNREADABLE | _NOTES
_LONGEST_QUOTE = 40


def say(key: str, language: str, line: int | None, values: Mapping[str, object]) -> str:
    """A value that is a pair holds its English and its German. `found` is what somebody typed."""
    index = language.startswith("de")
    told = {name: value[index] if isinstance(value, tuple) else value for name, value in values.items()}
    if "found" in told:
        told["found"] = _quoted(str(told["found"]))[index]
    pattern = ENGLISH_AND_GERMAN[key][index]
    if line is not None:
        return f"{('Line', 'Zeile')[index]} {line}: {pattern.format(**told)}"
    # The capital goes into the pattern, so that a seat or field at the beginning keeps its small letter.
    return (pattern[0].upper() + pattern[1:]).format(**told)


def _quoted(text: str) -> tuple[str, str]:
    """A log may hold anything, and a terminal would obey its control characters."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:_LONGEST_QUOTE])
    shown += "…" * (len(text) > _LONGEST_QUOTE)
    return (f"“{shown}”", f"«{shown}»") if text else ("nothing", "nichts")
