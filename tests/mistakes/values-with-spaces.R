# typed data separated by spaces
pulse <- c(72 68 80 75)
