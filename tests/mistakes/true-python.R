# wrote True for TRUE
median(airquality$Ozone, na.rm = True)
