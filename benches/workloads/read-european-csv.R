set.seed(5)
n <- 3e5
d <- data.frame(town = sample(state.name, n, TRUE), note = sample(c("dry", "wet;\nwindy"), n, TRUE),
                rain = round(rexp(n, 0.1), 1), heat = round(rnorm(n, 12, 6), 2))
write.csv2(d, "weather.csv", row.names = FALSE, na = "", eol = "\r\n")
# timed
back <- read.csv2("weather.csv", stringsAsFactors = TRUE)
c(dim(back), nlevels(back$town), mean(back$rain))
