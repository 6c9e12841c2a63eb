// The rules in use, in the largest type in which they fit one page.
#import "common.typ": *
#show: notice

#let sections(size) = for (title, lines) in data.sections {
  set text(size: size)
  block(above: 1.9em, below: 0.9em, text(size: 1.2em, weight: "bold", title))
  grid(
    columns: (12mm, 1fr),
    column-gutter: 4mm,
    row-gutter: 0.8em,
    align: (right, left),
    ..lines.map(((mark, rule)) => (strong(mark), rule)).flatten(),
  )
}

#v(2mm)
#block(height: 1fr, width: 100%, layout(room => {
  let size = 13pt
  while size > 6pt and measure(sections(size), width: room.width).height > room.height { size -= 0.5pt }
  sections(size)
}))
