# group means came out NA
tapply(airquality$Ozone, airquality$Month, mean)
