# joined conditions with the word and
subset(airquality, Temp > 80 and Wind < 10)
