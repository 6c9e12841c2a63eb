// A page folds in the middle into a tent, which is read from both sides.
#import "common.typ": *
#show: paper.with(margin: 0mm)

#let event = fit(data.name, 170mm, 12mm, 16pt, fill: quiet)
#let face(number) = block(width: 210mm, height: 148mm, align(center + horizon, stack(
  spacing: 9mm,
  text(size: 30pt, data.table),
  text(size: if number.len() > 3 { 220pt } else { 280pt }, weight: "bold", number-width: "proportional", number),
  marbles(5mm),
  event,
)))

#for number in data.numbers {
  page(stack(
    rotate(180deg, face(number)),
    line(length: 100%, stroke: (paint: quiet, thickness: 0.4pt, dash: "dashed")),
    face(number),
  ))
}
