# pasted a plot title from a handout, with typographic quotation marks
hist(faithful$eruptions, main = “Eruption times”)
