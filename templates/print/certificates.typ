#import "common.typ": *
#let frame = rect(width: 186mm, height: 273mm, radius: 4mm, stroke: 2pt + rgb("#4b2f19"), inset: 2mm, {
  rect(width: 100%, height: 100%, radius: 2.5mm, stroke: 0.5pt + rgb("#4b2f19"))
})
#show: paper.with(margin: 25mm, background: frame)

#let medals = (rgb("#f0b62e"), rgb("#c4c7cc"), rgb("#dc9c68"))
#let emblem = if picture.len() > 0 { logo(70mm, 26mm) } else { marbles(9mm) }
#let event = fit(data.name, 160mm, 18mm, 22pt, weight: "bold") + v(4mm) + fit(data.occasion, 160mm, 9mm, 13pt)

#for (name, players, rank, place, figures) in data.pages {
  let medal = medals.at(rank - 1, default: rgb("#efe3cc"))
  page(grid(
    columns: 1fr,
    rows: (28mm, 30mm, 36mm, 62mm, 52mm, 18mm, 1fr),
    align: center + horizon,
    emblem,
    text(size: 48pt, weight: "bold", fill: rgb("#4b2f19"), data.title),
    event,
    circle(radius: 26mm, fill: medal, inset: 0mm, text(size: if rank < 100 { 28pt } else { 21pt }, weight: "bold", number-width: "proportional", box(place))),
    fit(name, 160mm, 26mm, 34pt, weight: "bold") + v(7mm) + fit(players, 160mm, 12mm, 17pt),
    text(size: 13pt, figures) + v(3mm) + text(size: 10pt, fill: quiet, data.state),
    align(bottom, line(length: 70mm, stroke: 0.5pt) + v(2mm) + text(size: 10pt, fill: quiet, data.signature)),
  ))
}
