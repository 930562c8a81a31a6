# group means are NA from missing data
tapply(airquality$Ozone, airquality$Month, mean)
