"""What the game commands say, in English and German. They start no Django, so they keep their own words."""

ENGLISH_AND_GERMAN = {
    # Help.
    "check-logs": (
        "Checks game logs against the rules. Exits with 1 if any is illegal or unreadable.",
        "Prüft Spielprotokolle nach den Regeln. Endet mit 1, wenn eines regelwidrig oder unlesbar ist.",
    ),
    "moves": (
        "Lists the legal plays, one for each position that can result.",
        "Listet die erlaubten Züge auf, einen für jede Stellung, die entstehen kann.",
    ),
    "simulate": (
        "Writes the logs of games between computer players.",
        "Schreibt die Protokolle von Spielen zwischen Computerspielern.",
    ),
    "--help": ("show this help", "diese Hilfe zeigen"),
    "--json": ("print JSON, for scripts", "JSON ausgeben, für Skripte"),
    "--canadian-seven": (
        "house rule: a 7 may always move the partner's figures too",
        "Hausregel: Die Sieben darf immer auch die Figuren des Teampartners ziehen",
    ),
    "--no-joker-finish": (
        "house rule: a Joker may not bring in the eighth figure",
        "Hausregel: Kein Joker darf die achte Figur in den Zielbereich bringen",
    ),
    "--games": ("how many games", "wie viele Spiele"),
    "--seed": ("the same number gives the same games", "dieselbe Zahl ergibt dieselben Spiele"),
    "--output": ("the folder for the logs", "der Ordner für die Protokolle"),
    "--abort-after": ("abort each game after so many turns", "jedes Spiel nach so vielen Zügen abbrechen"),
    "FILE": ("a log, or a pattern such as logs/*.dog", "ein Protokoll oder ein Muster wie logs/*.dog"),
    "POSITION": ('such as "a0* b5 g4 / b3 / - / d0*"', 'zum Beispiel "a0* b5 g4 / b3 / - / d0*"'),
    "SEAT": ("a, b, c or d", "a, b, c oder d"),
    "CARD": ("A, K, Q, J, 10 to 2, or Joker. Default: all", "A, K, Q, J, 10 bis 2 oder Joker. Standard: alle"),
    # Wrong usage.
    "usage": ("usage: ", "Aufruf: "),
    "arguments": ("arguments", "Argumente"),
    "required": ("This is missing: {0}.", "Es fehlt: {0}."),
    "unrecognized": ("This is not understood: {0}.", "Nicht verstanden: {0}."),
    "no value": ("{0} needs a value.", "{0} braucht einen Wert."),
    "no integer": ("{0}: {1} is not a whole number.", "{0}: {1} ist keine ganze Zahl."),
    "argument": ("{0}: {1}.", "{0}: {1}."),
    # All commands.
    "no number": (
        "“{text}” is not a whole number from {least} to {most}",
        "«{text}» ist keine ganze Zahl von {least} bis {most}",
    ),
    "progress": ("{done} of {total}", "{done} von {total}"),
    "interrupted": ("Interrupted.", "Unterbrochen."),
    "not found": ("it does not exist", "nicht gefunden"),
    "no permission": ("permission is denied", "keine Berechtigung"),
    "file in the way": ("a file stands where a folder is needed", "anstelle eines Ordners liegt dort eine Datei"),
    # check-logs.
    "cannot-open": ("Cannot open the file: {cause}.", "Die Datei lässt sich nicht öffnen: {cause}."),
    "folder": (
        "This is a folder. Name the logs in it, as in {pattern}.",
        "Das ist ein Ordner. Nenne die Protokolle darin, etwa mit {pattern}.",
    ),
    "won": ("won by {team}", "gewonnen von {team}"),
    "aborted": ("aborted", "abgebrochen"),
    "unfinished": ("unfinished", "unvollständig"),
    "illegal": ("illegal", "regelwidrig"),
    "unreadable": ("unreadable", "unlesbar"),
    "stops": (
        "Every line is legal, but the log stops with {turn} to play. If the game was aborted, add the line “time”.",
        "Jede Zeile ist regelkonform, das Protokoll endet aber, während {turn} am Zug ist. "
        "Wurde das Spiel abgebrochen, ergänze die Zeile «time».",
    ),
    "no lines": ("The log has no line of play.", "Das Protokoll enthält keine Spielzeile."),
    "tally": (
        "goal {goal}, nest {nest}, distance {distance}",
        "Ziel {goal}, Nest {nest}, Distanz {distance}",
    ),
    "position": ("Position: {position}", "Stellung: {position}"),
    "before": ("Position before it: {position}", "Stellung davor: {position}"),
    "warning": ("Warning. {note}", "Warnung. {note}"),
    "unjudged": ("Not judged. {note}", "Nicht beurteilt. {note}"),
    "likewise": ("Further lines like it: {count}.", "Weitere solche Zeilen: {count}."),
    "summary": ("{count} logs: {parts}.", "{count} Protokolle: {parts}."),
    "count won": ("{count} won", "{count} gewonnen"),
    "goal": ("goal", "Ziel"),
    "nest": ("nest", "Nest"),
    "legend": (
        "Each row runs on into the next. * marks a fresh figure, [ ] the fields of the line.",
        "Jede Reihe geht in die nächste über. * steht für frisch gestartet, [ ] für die Felder der Zeile.",
    ),
    # moves.
    "no play": ("{seat} has no play.", "{seat} hat keinen Zug."),
    "may idle": (
        "{seat} may fold, or play the Jack without effect.",
        "{seat} darf die Karten ablegen oder den Buben ohne Wirkung spielen.",
    ),
    "over": ("The game is over: team {team} has won.", "Das Spiel ist zu Ende: Team {team} hat gewonnen."),
    # simulate.
    "cannot write": (
        "Cannot write to {folder}: {cause}. No log was written.",
        "In {folder} lässt sich nicht schreiben: {cause}. Es wurde kein Protokoll geschrieben.",
    ),
    "name taken": (
        "{path} exists and holds something else. Choose another folder, or remove it. No log was written.",
        "{path} gibt es schon, mit anderem Inhalt. Wähle einen anderen Ordner oder entferne die Datei. "
        "Es wurde kein Protokoll geschrieben.",
    ),
    "written": (
        "Games: {games}, turns: {turns}. The logs are in {folder}.",
        "Spiele: {games}, Züge: {turns}. Die Protokolle liegen in {folder}.",
    ),
}


def say(key: str, language: str, /, *parts: object, **values: object) -> str:
    return ENGLISH_AND_GERMAN[key][language.startswith("de")].format(*parts, **values)
