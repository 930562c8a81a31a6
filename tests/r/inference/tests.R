set.seed(3)
show <- function(test) print(unlist(test[intersect(c("statistic", "parameter", "p.value", "conf.int", "estimate"), names(test))]))
x <- round(rnorm(14, 1), 3)
y <- round(rnorm(14), 3)
scores <- sample(7, 60, replace = TRUE)
others <- sample(2:8, 45, replace = TRUE)
sides <- c("two.sided", "less", "greater")
for (side in sides) show(t.test(x, y, side, mu = 0.2, var.equal = TRUE, conf.level = 0.9))
for (side in sides) show(var.test(x, y, 2, side))
for (side in sides) show(mood.test(x, y, side))
for (side in sides) show(cor.test(x, y, side, "spearman"))
for (side in sides) show(cor.test(x[1:8], y[1:8], side, "spearman"))
for (side in sides) show(cor.test(x, y, side, "spearman", exact = FALSE, continuity = TRUE))
for (side in sides) show(cor.test(x, y, side, "kendall"))
for (side in sides) show(cor.test(scores[1:45], others, side, "kendall", exact = FALSE))
for (side in sides) show(wilcox.test(x, y, side, conf.int = TRUE))
for (side in sides) show(wilcox.test(x, y, side, paired = TRUE, conf.int = TRUE))
for (side in sides) show(wilcox.test(scores, others, side, conf.int = TRUE))
for (side in sides) show(wilcox.test(scores, alternative = side, mu = 4, conf.int = TRUE, exact = FALSE))
for (side in sides) show(wilcox.test(x, alternative = side, conf.int = TRUE, exact = FALSE, correct = FALSE))
for (side in sides) show(ks.test(x, "pnorm", 0.5, alternative = side))
for (side in sides) show(ks.test(others, c(scores, 9), alternative = side))
for (side in sides) show(ks.test(x, y, alternative = side, exact = FALSE))
for (shift in c(0.7, 0.8, 0.9, 1, 1.1, 1.2)) show(ks.test(x, "pnorm", shift, exact = FALSE))
ks.test(x, y, exact = FALSE, simulate.p.value = TRUE)
for (side in sides) show(prop.test(12, 40, 0.4, side))
for (side in sides) show(prop.test(c(12, 20), c(40, 41), alternative = side))
for (side in sides) show(binom.test(17, 25, 0.4, side))
for (p in c(0, 1)) show(binom.test(0, 5, p))
for (side in sides) show(poisson.test(3, 2, 4, side))
for (side in sides) show(poisson.test(c(11, 23), c(800, 3011), 1, side))
for (side in sides) show(fisher.test(matrix(c(12, 5, 7, 19), 2), or = 2, alternative = side))
for (side in sides) show(mantelhaen.test(UCBAdmissions, alternative = side, correct = FALSE))
for (side in sides) show(mantelhaen.test(UCBAdmissions, alternative = side, exact = TRUE))
mantelhaen.test(HairEyeColor)
mantelhaen.test(mtcars$am, mtcars$vs, mtcars$mpg > 20)
for (n in c(4, 5, 6, 11, 12, 50)) show(shapiro.test(rexp(n)))
fisher.test(table(mtcars$carb, mtcars$gear))$p.value
fisher.test(table(scores %% 4, rev(scores) %% 5))$p.value
fisher.test(table(penguins$species, penguins$year), workspace = 2e7)$p.value
fisher.test(rbind(c(3, 0, 1, 4), c(0, 0, 5, 1)), simulate.p.value = TRUE)$p.value
prop.trend.test(c(15, 10, 5), c(30, 30, 30), c(1, 2, 4))
quade.test(extra ~ group | ID, sleep)
oneway.test(len ~ supp * dose, ToothGrowth)
oneway.test(ToothGrowth$len ~ factor(ToothGrowth$dose))
var.test(lm(x ~ 1), lm(y ~ x))
t.test(formula = len ~ supp, data = ToothGrowth)$p.value
t.test(data = ToothGrowth, len ~ supp)$p.value
t.test(Pair(x, y) ~ 1)
t.test(cars["speed"], mu = 15)
kruskal.test(len ~ dose, data = ToothGrowth, subset = supp == "VC")
bartlett.test(list(x, y, scores))
chisq.test(table(mtcars$cyl), p = c(a = 0.3, b = 0.3, c = 0.4))$expected
chisq.test(c(20, 30), p = c(a = 0.3, b = 0.7))[c("expected", "residuals")]
chisq.test(table(mtcars$cyl))$residuals
chisq.test(penguins$species, penguins$sex)$observed
prop.test(table(mtcars$am), p = 0.4)
prop.test(table(mtcars$am)[2], 32)
prop.test(table(mtcars$vs, mtcars$am), correct = FALSE)
prop.test(table(mtcars$cyl), rep(32, 3))
binom.test(table(mtcars$am))

p <- c(a = 0.01, b = 0.02, c = NA, d = 0.03, e = 0.04, f = 0.2, g = 0.011, h = 0.6)
sapply(p.adjust.methods, function(method) p.adjust(p, method))
sapply(p.adjust.methods, function(method) p.adjust(p, method, n = 12))
with(airquality, pairwise.t.test(Ozone, Month, alternative = "less"))
with(airquality, pairwise.t.test(Ozone, Month, pool.sd = FALSE, var.equal = TRUE))

power.t.test(n = 20, power = 0.9)$delta
power.t.test(n = 20, delta = 1, power = 0.9, sd = NULL)$sd
power.t.test(n = 20, delta = 1, power = 0.9, sig.level = NULL)$sig.level
sapply(c(0.2, 1, 3, 8), function(delta) power.t.test(delta = delta, power = 0.9)$n)
power.prop.test(n = 50, p1 = 0.5, power = 0.9)
power.prop.test(n = 50, p2 = 0.5, power = 0.9, strict = TRUE)$p1
power.anova.test(groups = 4, between.var = 1, within.var = 3, power = 0.8)
power.anova.test(groups = 4, n = 5, within.var = 3, power = 0.8)$between.var
bartlett.test(list(lm(dist ~ speed, cars), lm(mpg ~ wt, mtcars)))
