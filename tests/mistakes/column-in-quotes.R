# gave a quoted column name in place of the column
hist("Temp", data = airquality)
