file <- tempfile(fileext = ".pdf")
# timed
pdf(file)
for (i in 1:60) {
  plot(mpg ~ wt, mtcars, main = i)
  legend("topright", c("cars", "line"), pch = 1:2)
  hist(precip)
  boxplot(weight ~ feed, chickwts)
  barplot(VADeaths)
}
invisible(dev.off())
file.exists(file)
