# averaged a column with missing values and got NA
mean(airquality$Ozone)
