# dropped missing rows with != NA
clean <- subset(airquality, Ozone != NA)
nrow(clean)
