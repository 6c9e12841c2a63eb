// The scoring in use, on one page.
#import "common.typ": *
#show: notice

#let crowded = data.sections.map(section => section.at(1).len()).sum(default: 0) > 17
#set text(size: if crowded { 11pt } else { 13pt })
#for (title, lines) in data.sections {
  block(above: 2em, below: 0.9em, text(size: 1.2em, weight: "bold", title))
  grid(
    columns: (12mm, 1fr),
    column-gutter: 4mm,
    row-gutter: 0.8em,
    align: (right, left),
    ..lines.map(((mark, rule)) => (strong(mark), rule)).flatten(),
  )
}
