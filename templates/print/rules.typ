// The scoring in use, on one page.
#import "common.typ": *
#show: notice

#set text(size: 12.5pt)
#for (title, lines) in data.sections {
  block(above: 8mm, below: 4mm, text(size: 15pt, weight: "bold", title))
  grid(
    columns: (12mm, 1fr),
    column-gutter: 4mm,
    row-gutter: 3.2mm,
    align: (right, left),
    ..lines.map(((mark, rule)) => (strong(mark), rule)).flatten(),
  )
}
