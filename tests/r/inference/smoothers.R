fit <- loess(dist ~ speed, cars)
fit
summary(fit)
predict(fit, data.frame(speed = c(3, 10, 12.5, NA, 25)), se = TRUE)
head(fitted(fit))
head(predict(fit))
head(predict(fit, se = TRUE)$se.fit)
predict(loess(dist ~ speed, cars, span = 0.5, degree = 1), 5:9)
predict(loess(dist ~ speed, cars, span = 2), 5:9)
predict(loess(dist ~ speed, cars, control = loess.control(surface = "direct")), c(0, 30), se = TRUE)
robust <- loess(dist ~ speed, cars, family = "symmetric")
summary(robust)
predict(robust, 5:9)
loess(Ozone ~ log(Temp), airquality)
predict(loess(Ozone ~ log(Temp), airquality), data.frame(Temp = 80))
loess.smooth(mtcars$wt, mtcars$mpg, evaluation = 4)
set.seed(1)
for (n in c(25, 60, 200, 700)) for (top in c(12, 30, 1000)) {
  x <- sample(top, n, replace = TRUE)
  y <- sin(6 * x / top) + rnorm(n)
  print(with(loess(y ~ x, span = 0.6), c(s, enp, sum(fitted^2))))
}

smooth.spline(cars$speed, cars$dist)
spline <- smooth.spline(cars$speed, cars$dist, df = 5)
spline
predict(spline, c(0, 10.5, 30))
predict(spline, c(0, 10.5, 30), deriv = 1)$y
head(residuals(spline))
smooth.spline(1:20, sin(1:20 / 3) + 1:20 %% 3, cv = TRUE)
smooth.spline(cars$speed, cars$dist, spar = 0.5)
smooth.spline(cars$speed, cars$dist, lambda = 0.5)
smooth.spline(cars$speed, cars$dist, w = rep(1:2, 25), spar = 0.7)
smooth.spline(faithful$eruptions, faithful$waiting)
smooth.spline(Nile)$df

lowess(cars)$y
lowess(mtcars$wt, mtcars$mpg, f = 0.3, delta = 0.5)$y
lowess(1:5, c(2, 4, 6, 8, 10))$y

x <- c(1, 2, 4, 7, 8)
y <- c(1, 3, 3.5, 9, 20)
for (method in c("fmm", "natural", "monoH.FC", "hyman")) {
  curve <- splinefun(x, y, method)
  print(rbind(curve(c(0, 1.5, 3, 7.5, 9)), curve(c(0, 1.5, 3, 7.5, 9), deriv = 1)))
}
spline(x, c(1, 3, 2, 0, 1), n = 6, method = "periodic", xmax = 12)
spline(1:3, c(1, 4, 9), xout = 2.5)
approx(x, y, n = 4)
approx(c(1, 1, 2), 1:3, 1, ties = max)
approx(x, y, c(0, 3, 9), method = "constant", f = 0.5, rule = 2:1)
approxfun(x, y, yleft = 0)(c(0, 1.5, NA, 10))
ksmooth(cars$speed, cars$dist, "normal", bandwidth = 2, n.points = 5)
ksmooth(cars$speed, cars$dist, x.points = c(12, 5.5, 20))
