# asked for quartiles of data with gaps
quantile(airquality$Solar.R)
