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
#table(
  columns: styles.map(style => if wide(style) { 1fr } else { auto }),
  align: styles.map(style => horizon + if wide(style) { left } else if style in ("large", "score") { center } else { right }),
  inset: (x: 2.5mm, y: 1.6mm),
  stroke: (_, y) => if y == 0 { (bottom: 0.7pt) },
  fill: (_, y) => if y > 0 and calc.even(y) { luma(242) },
  table.header(..data.columns.map(column => text(size: 9pt, fill: quiet, column.at(0)))),
  ..data.rows.map(row => styles.zip(row).map(pair => cell(..pair))).flatten(),
)
