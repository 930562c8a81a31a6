# one column is a value short
hours <- c(2, 5, 3, 8, 6)
sleep <- c(8, 7, 7, 5)
d <- data.frame(hours, sleep)
