# left out one comma while typing in the data
scores <- c(64, 90, 71 85, 77)
mean(scores)
