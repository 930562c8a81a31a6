set.seed(31)
x <- rnorm(2e6)
small <- rnorm(50)
# timed
total <- sum(hist(x, breaks = 50, plot = FALSE)$counts)
for (i in 1:1500) total <- total + hist(small + i, plot = FALSE)$counts[1]
total
