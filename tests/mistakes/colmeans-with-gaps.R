# column means are NA
colMeans(airquality)
