// What the first page and the rest of a report share.
#let blue = rgb("#005A8C")
#let grey = luma(90)
#let sans = "DejaVu Sans"
#let margin = 1.8cm
#let (page-width, page-height) = (21cm - 2 * margin, 29.7cm - 2 * margin)

#let page-title(words) = text(19pt, blue, font: sans, weight: "bold", words)
#let small(words) = par(text(8.5pt, grey, words))
#let warning(words) = block(fill: rgb("#FBF1DC"), inset: 5pt, width: 100%, text(0.86em)[*Warning:* #words])
#let page-of(name) = context link(label(name), str(locate(label(name)).page()))
