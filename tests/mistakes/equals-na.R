# counted missing values by comparing with NA
sum(airquality$Solar.R == NA)
