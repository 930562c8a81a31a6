set.seed(32)
walk <- cumsum(rnorm(1e5))
file <- tempfile(fileext = ".png")
# timed
png(file, width = 900, height = 500)
plot(walk, type = "l")
lines(rev(walk), col = "red", lwd = 2)
invisible(dev.off())
file.exists(file)
