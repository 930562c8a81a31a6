# misspelt na.rm
mean(airquality$Ozone, na_rm = TRUE)
