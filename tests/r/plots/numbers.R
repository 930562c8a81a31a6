# Round numbers and ticks
set.seed(2)
for (i in 1:25) print(pretty(sort(rnorm(2, sample(c(0, 5, 1e3), 1), 10^runif(1, -4, 6))), n = sample(c(1, 2, 5, 10), 1)))
for (x in c(0, 1, -1, 12, 1234, pi, 1e-3)) print(list(pretty(x), pretty(x, n = 10)))
pretty(c(-590000, -310000), 3)
for (top in c(0.004, 0.03, 0.4, 9, 1e3, 1e9)) {
  plot(c(0.002, top), 1:2, log = "x")
  print(axTicks(1))
}
pretty(as.Date(c("2024-01-10", "2024-06-20")))

# Stems
stem(c(9.96, 12, 30))
stem(c(-19.7, -10, 5))
stem(c(rep(1, 90), 30))
stem(3)
stem(log10(islands))

# Summaries that plots give
hist(c(1, 1, 1))$breaks
hist(as.Date("2024-01-10") + 0:100, "months")[1:2]
hist(as.Date("2024-01-10") + 0:30, "weeks")$breaks
boxplot.stats(precip)
chull(cars)
plot(1:10)
unlist(legend(2, 8, c("aa", "bbb"), fill = 1:2, y.intersp = 2))
unlist(legend("top", c("aa", "bbb", "c"), lty = 1, pch = 1, ncol = 2, cex = 0.8))

# Parameters come back as they were
old <- par(no.readonly = TRUE)
par(mfrow = c(2, 2), mar = c(1, 1, 1, 1))
plot(1)
par(old)
par("mfrow", "mar", "cex", "new")

# Colours
for (name in c("Viridis", "YlOrRd", "Blue-Red", "Geyser", "Set 2", "Warm")) print(hcl.colors(6, name))
for (n in 1:5) print(c(rainbow(n), heat.colors(n), terrain.colors(n), topo.colors(n), cm.colors(n)))

# Refusals
why <- function(code) tryCatch(code, condition = conditionMessage)
why(plot(1:3, 1:4))
why(plot(1:3, col = "bleu"))
why(plot(1:3, type = "1"))
why(plot(0:2, log = "y"))
why(plot(1:3, colour = "red"))
why(hist(letters))
why(hist(1:10, breaks = 2:5))
why(barplot(iris))
graphics.off()
why(lines(1:2))
