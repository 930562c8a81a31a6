# correlated two columns with missing values and got NA
cor(airquality$Ozone, airquality$Temp)
