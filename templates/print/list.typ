// A ranking, a seating list, the teams or the results.
#import "common.typ": *
#show: notice.with(note: data.note)

#let styles = data.columns.map(column => column.at(1))
#let wide(style) = style in ("team", "text")
#let cell(style, value) = if style == "team" {
  text(weight: "bold", breakable(value.at(0)))
  if value.at(1) != "" { linebreak() + text(size: 8.5pt, fill: quiet, breakable(value.at(1))) }
} else if style == "large" {
  text(size: 18pt, weight: "bold", value)
} else {
  text(weight: if style in ("strong", "score") { "bold" } else { "regular" }, breakable(value))
}

#if data.state != "" { block(below: 4mm, text(weight: "bold", data.state)) }
#set par(leading: 0.4em)
#set table.cell(breakable: false)

#let match(sides) = rect(width: 100%, radius: 1mm, stroke: 0.5pt, inset: (x: 1.5mm, y: 0.5mm), grid(
  columns: (1fr, 4mm),
  rows: 5.5mm,
  align: (horizon + left, horizon + right),
  ..sides.map(((name, goal, won)) => {
    let weight = if won { "bold" } else { "regular" }
    (layout(room => fit(name, room.width, 5mm, 9.5pt, weight: weight)), text(size: 9.5pt, weight: weight, goal))
  }).flatten(),
))
#let caption(title) = block(below: 1.5mm, text(size: 9pt, fill: quiet, title))

#let bracket = data.at("bracket", default: none)
#if bracket != none {
  let height = 14mm * bracket.rounds.first().at(1).len()
  let last = bracket.rounds.len() - 1
  let column(depth, (title, matches)) = {
    let step = height / matches.len()
    caption(title)
    grid(rows: step, columns: 1fr, align: horizon, ..matches.map(sides => {
      if depth > 0 { place(horizon, dx: -2.5mm, line(length: 2.5mm, stroke: 0.5pt)) }
      if depth > 0 { place(horizon, dx: -5mm, rect(width: 2.5mm, height: step / 2, stroke: (rest: 0.5pt, left: none))) }
      match(sides)
    }))
    if depth == last and bracket.third != none { caption(bracket.third.at(0)) + match(bracket.third.at(1)) }
  }
  block(below: 6mm, grid(columns: (1fr,) * (last + 1), column-gutter: 5mm, ..bracket.rounds.enumerate().map(pair => column(..pair))))
}

#for (title, rows) in data.parts {
  if title != "" { block(above: 7mm, below: 2mm, sticky: true, text(size: 13pt, weight: "bold", title)) }
  block(breakable: rows.len() > 12, table(
    columns: styles.map(style => if wide(style) { 1fr } else if style == "score" { 26mm } else { auto }),
    align: styles.map(style => horizon + if wide(style) { left } else if style in ("large", "score") { center } else { right }),
    inset: (x: 2.5mm, y: 1.6mm),
    stroke: (_, y) => if y == 0 { (bottom: 0.7pt) },
    fill: (_, y) => if y > 0 and calc.even(y) { luma(242) },
    table.header(..data.columns.map(column => text(size: 9pt, fill: quiet, column.at(0)))),
    ..rows.map(row => styles.zip(row).map(pair => cell(..pair))).flatten(),
  ))
}
