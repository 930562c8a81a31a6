sales <- ts(c(1.5, 2, 30, 4, 5, NA), start = c(2020, 2), frequency = 4)
costs <- ts(1:5, start = c(2020, 3), frequency = 4)
both <- cbind(sales, costs)
both
ts(1:3, start = c(2000, 2), frequency = 12)
ts(1:3, start = 2000.1, frequency = 4)
ts(1:3, start = 1790, deltat = 10)
ts(1:3, start = 1, end = 5)
ts(c("a", "bb", "c"), start = c(1, 4), frequency = 4)
ts(matrix(1:4, 2), start = c(2000, 12), frequency = 12)
ts(matrix(1:4, 2), frequency = 7)
print(ts(1:10, frequency = 7), calendar = TRUE)
sales - costs
sales > 3
both * sales
both[, "costs"]
both[2:3, ]
diff(both)
head(sales, 2)
tail(both, 2)
na.omit(sales)
ts.intersect(costs, earlier = lag(costs, -1))
window(sales, 2019.5, 2020.5, extend = TRUE)
window(sales, frequency = 2)
window(sales, 2021, 2021.25) <- 0
sales
aggregate(both, 2, mean)
aggregate(nottem, FUN = max)
c(start(uspop), end(AirPassengers), deltat(co2))
floor(time(window(co2, 1996)))
diffinv(costs)
diffinv(1:4, lag = 2, differences = 2, xi = c(1, 5, 2, 3))
embed(1:5, 3)
filter(1:6, c(0.5, 0.25), "recursive", init = 1:2)
filter(1:6, rep(1, 3), sides = 1, circular = TRUE)
decompose(window(UKgas, 1983), "multiplicative")
decompose(co2)$figure
pacf(lh, plot = FALSE)
acf(lh, 4, "covariance", plot = FALSE)
acf(presidents, 4, na.action = na.pass, plot = FALSE)
acf(cbind(mdeaths, fdeaths), 2, plot = FALSE)
ccf(mdeaths, fdeaths, 3, plot = FALSE)
acf(Nile, plot = FALSE)[1:2]
Box.test(lh, 5, "Ljung", fitdf = 1)
tryCatch(sales + Nile, error = conditionMessage)
