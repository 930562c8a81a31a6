# left one value out of a typed column
hours <- c(2, 4, 5, 7, 9)
score <- c(55, 61, 70, 88)
study <- data.frame(hours, score)
