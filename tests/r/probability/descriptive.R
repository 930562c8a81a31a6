failure <- function(expr) tryCatch(expr, error = conditionMessage, warning = conditionMessage)

# Degenerate samples
c(var(1), var(numeric()), sd(NULL), var(c(1, NaN)), var(c(1, Inf)), var(c(NA, NA), na.rm = TRUE))
c(sd(matrix(1:4, 2)), var(c("1", "2")), sd(c(TRUE, FALSE)), sd(1e9 + 1:3))
failure(sd(factor(1:3)))
failure(sd(trees))
failure(var(list(1, 2)))
suppressWarnings(var(iris[4:5]))
var(airquality[1:2], na.rm = TRUE)

# The median keeps the type of an odd sample
str(list(median(1:3), median(1:4), median(integer()), median(c(1L, NA)), median(NULL), median(letters[1:3])))
median(c(a = 1, b = 2, c = 3))
median(c(-Inf, Inf, 1, NA), na.rm = TRUE)
failure(median(trees))

# Quantiles
sapply(1:9, function(type) quantile(rivers[1:20], c(0, 0.05, 0.1, 0.35, 0.5, 0.975, 1), type = type))
quantile(numeric())
quantile(1:5, c(0.1, NA))
quantile(c(1, Inf, Inf))
quantile(1:3, c(1e-7, 1 / 3), digits = 3)
head(quantile(1:3, 0:150 / 150), 3)
quantile(ordered(c("a", "b", "b", "c")), type = 1)
failure(quantile(c(1, NA)))
failure(quantile(1:3, 90))
c(IQR(rivers, type = 6), IQR(numeric()), mad(1:4, low = TRUE), mad(c(1, 2, 4, 8), high = TRUE), mad(c(1, NA)))
mad(rivers, center = mean(rivers), constant = 1)
fivenum(c(a = 1, b = 2, c = 5, d = 3))
sapply(1:7, function(n) fivenum(rivers[1:n]))
fivenum(NA)
c(weighted.mean(c(1, NA), c(1, 0)), weighted.mean(c(1, NA, 4), 1:3, na.rm = TRUE), weighted.mean(1:4))
c(ppoints(3), ppoints(c(4, 5)), ppoints(2, a = 0), ppoints(0))

# Correlations with gaps and constants
odd <- cbind(a = 1:4, b = 1, c = c(1, NA, 2, 0))
suppressWarnings(cor(odd))
suppressWarnings(cor(odd, use = "pairwise"))
suppressWarnings(cor(odd, method = "kendall"))
cov(odd, method = "kendall")
cov(odd, use = "complete", method = "spearman")
cor(trees[1, ])
c(cor(1, 1), cor(c(1, Inf, 3), 1:3), cor(c(1, NA), c(NA, 1), use = "na.or.complete"))
failure(cor(1:3))
failure(cor(1:3, 1:4))
failure(cor(iris))
failure(cor(c(1, NA), c(NA, 1), use = "complete"))
failure(cor(c(1, NA), 1:2, use = "all.obs"))
cor(quakes$mag, quakes$stations, method = "kendall")
set.seed(4)
wide <- matrix(rnorm(60000, 1e4), ncol = 40)
c(sum(abs(cor(wide))), sum(abs(cov(wide))), sum(abs(cor(wide, wide[, 1:15]^2))), sum(cor(wide, method = "spearman")))
cov.wt(trees[1:5, 1:2], wt = 1:5, cor = TRUE)
cov.wt(trees[1:5, 1:2], center = FALSE, method = "ML")
mahalanobis(trees[1:3, ], colMeans(trees), cov(trees))

# Density estimates
density(faithful$eruptions)
density(precip, bw = "SJ", adjust = 2, n = 100, from = 0, to = 80)
kernels <- c("gaussian", "epanechnikov", "rectangular", "triangular", "biweight", "cosine", "optcosine")
sapply(kernels, function(k) density(precip, kernel = k, n = 7)$y[2:6])
sapply(kernels, function(k) density(kernel = k, give.Rkern = TRUE))
density(c(1, 2, NA, 5, 6), bw = 1, weights = 1:5 / 15, na.rm = TRUE, n = 4)$y
c(bw.nrd0(precip), bw.nrd(precip), bw.ucv(precip), bw.bcv(faithful$waiting), bw.SJ(precip, method = "dpi"))
c(bw.SJ(quakes$depth), bw.nrd0(c(2, 2)))
failure(density(1))

# Step functions
share <- ecdf(c(rivers, NA))
share
share(c(0, 500, NA, 4000))
summary(share)
quantile(share, 0.3)
ecdf(c(1, 2, 2, 10.5))
steps <- stepfun(1:3, c(1, 2, 4, 3), right = TRUE)
steps
steps(0:8 / 2)
summary(steps)
summary(stepfun(1:8, 1:9 / 7))
knots(steps)

# Distances
dist(USArrests[1:4, ])
print(dist(c(a = 1, b = 2.5, c = 10), upper = TRUE), diag = TRUE, digits = 2)
points <- cbind(c(0, 2, 3), c(0, 7, NA), c(1, 0, -2))
sapply(c("euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski"), function(m) c(dist(points, m, p = 3)))
as.matrix(dist(points))
as.dist(1 - cor(trees))
density(precip, window = "triangular", bw = 2, n = 4)$y[2:3]
