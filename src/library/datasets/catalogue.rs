//! Every built-in data set, with its source. `assets/datasets/export.R` makes the files.

pub struct Dataset {
    pub name: &'static str,
    pub description: &'static str,
    /// Who collected or published the data.
    pub source: &'static str,
    /// The value, as `saveRDS` wrote it.
    pub(super) saved: &'static [u8],
}

macro_rules! datasets {
    ($($folder:literal { $($name:literal: $description:literal, $source:literal;)* })*) => {
        pub static DATASETS: &[Dataset] = &[$($(Dataset {
            name: $name,
            description: $description,
            source: $source,
            saved: include_bytes!(concat!("../../../assets/datasets/", $folder, "/", $name, ".rds")),
        },)*)*];
    };
}

datasets! {
    "frames" {
        "airquality": "Daily ozone and weather in New York, May to September 1973",
            "New York State Department of Conservation; US National Weather Service";
        "anscombe": "Four unlike scatter plots that share one regression line",
            "Anscombe (1973); Tufte (1989), The Visual Display of Quantitative Information";
        "attenu": "Ground shaking by distance for 23 Californian earthquakes",
            "Joyner, Boore and Porcella (1981)";
        "attitude": "How clerks in 30 departments rated their workplace",
            "Chatterjee and Price (1977), Regression Analysis by Example";
        "beaver1": "One beaver's body temperature every ten minutes",
            "Reynolds (1994), Time-series analyses of beaver body temperatures";
        "beaver2": "A second beaver's body temperature every ten minutes",
            "Reynolds (1994), Time-series analyses of beaver body temperatures";
        "BOD": "Oxygen used by a water sample over seven days",
            "Marske (1967); Bates and Watts (1988), Nonlinear Regression Analysis";
        "cars": "How far 50 cars of the 1920s took to stop, by speed",
            "Ezekiel (1930), Methods of Correlation Analysis";
        "ChickWeight": "Growth of 50 chicks on four diets",
            "Crowder and Hand (1990), Analysis of Repeated Measures";
        "chickwts": "Six-week weights of 71 chicks on six feeds",
            "Biometrika 35 (1948), page 214";
        "CO2": "Carbon dioxide taken up by chilled and unchilled grass",
            "Potvin, Lechowicz and Tardif (1990)";
        "DNase": "Optical density by protein concentration in 11 runs of an assay",
            "Davidian and Giltinan (1995), Nonlinear Models for Repeated Measurement Data";
        "esoph": "Oesophageal cancer cases and controls by age, drink and tobacco",
            "Breslow and Day (1980), Statistical Methods in Cancer Research";
        "faithful": "Lengths of 272 eruptions of Old Faithful, and the waits between",
            "W. Härdle";
        "Formaldehyde": "Six points of a calibration curve for formaldehyde",
            "Bennett and Franklin (1954), Statistical Analysis in Chemistry";
        "freeny": "39 quarters of revenue, with four predictors",
            "Freeny (1977), Bell Laboratories";
        "Indometh": "A drug's concentration in six people's blood over eight hours",
            "Kwan, Breault, Umbenhauer, McMahon and Duggan (1976)";
        "infert": "A matched case-control study of infertility after abortion",
            "Trichopoulos, Handanos, Danezis, Kalandidi and Kalapothaki (1976)";
        "InsectSprays": "Insects counted on plots treated with six sprays",
            "Beall (1942), Biometrika 29";
        "iris": "Sepals and petals of 150 irises of three species",
            "Edgar Anderson (1935); Fisher (1936), Annals of Eugenics 7";
        "LifeCycleSavings": "Saving, age structure and income in 50 countries in the 1960s",
            "Sterling (1977); Belsley, Kuh and Welsch (1980)";
        "Loblolly": "Heights of 14 pines at six ages",
            "Kung (1986), American Statistical Association";
        "longley": "US employment and six nearly collinear predictors, 1947-1962",
            "Longley (1967), Journal of the American Statistical Association 62";
        "morley": "Michelson's 100 measurements of the speed of light in 1879",
            "Stigler (1977), Annals of Statistics 5; Weekes (1986)";
        "mtcars": "Fuel use, design and performance of 32 cars of 1973-74",
            "Motor Trend; Henderson and Velleman (1981), Biometrics 37";
        "npk": "Yields of peas with and without three fertilisers, in six blocks",
            "Imperial College, London";
        "Orange": "Girths of five orange trees at seven ages",
            "Draper and Smith (1998), Applied Regression Analysis";
        "OrchardSprays": "A Latin square on how well lime sulphur repels honeybees",
            "Finney (1947), Probit Analysis";
        "penguins": "Bills, flippers and masses of 344 Antarctic penguins",
            "Palmer Station Antarctica LTER and Kristen Gorman (2020), CC0";
        "penguins_raw": "The field records from which penguins was drawn",
            "Palmer Station Antarctica LTER and Kristen Gorman (2020), CC0";
        "PlantGrowth": "Dry weights of 30 plants under a control and two treatments",
            "Dobson (1983), An Introduction to Statistical Modelling";
        "pressure": "Mercury's vapour pressure at 19 temperatures",
            "Weast (1973), Handbook of Chemistry and Physics";
        "Puromycin": "An enzyme's reaction rate with and without an antibiotic",
            "Treloar (1974); Bates and Watts (1988), Nonlinear Regression Analysis";
        "quakes": "Place, depth and magnitude of 1000 earthquakes near Fiji",
            "John Woodhouse, by way of Harvard's PRIM-H project";
        "randu": "400 triples from a famously bad random number generator",
            "David Donoho";
        "rock": "Pores and permeability of 48 slices of oil-bearing rock",
            "BP Research; images analysed by Ronit Katz";
        "sleep": "Extra hours that ten patients slept on each of two drugs",
            "Cushny and Peebles (1905); Student (1908)";
        "stackloss": "Ammonia lost by a nitric acid plant on 21 days",
            "Brownlee (1960), Statistical Theory and Methodology in Science and Engineering";
        "swiss": "Fertility and society in 47 Swiss provinces around 1888",
            "Mosteller and Tukey (1977), Data Analysis and Regression";
        "Theoph": "An asthma drug's concentration in 12 people's blood over a day",
            "Boeckmann, Sheiner and Beal (1994), NONMEM Users Guide";
        "ToothGrowth": "Growth of 60 guinea pigs' teeth by dose and form of vitamin C",
            "Bliss (1952), The Statistics of Bioassay";
        "trees": "Girth, height and timber of 31 felled cherry trees",
            "Meyer (1953); Ryan, Joiner and Ryan (1976), The Minitab Student Handbook";
        "USArrests": "Arrests for three violent crimes in each US state in 1973",
            "The World Almanac (1975); Statistical Abstracts of the United States (1975)";
        "USJudgeRatings": "How lawyers scored 43 judges on 12 counts",
            "New Haven Register, 14 January 1977, by way of John Hartigan";
        "warpbreaks": "Breaks in yarn on 54 looms by wool and tension",
            "Tippett (1950), Technological Applications of Statistics";
        "women": "Mean weight at each height of American women in their thirties",
            "The World Almanac and Book of Facts (1975)";
    }
    "series" {
        "airmiles": "Miles flown by passengers of US airlines each year, 1937-1960",
            "FAA Statistical Handbook of Aviation";
        "AirPassengers": "Thousands of international air passengers each month, 1949-1960",
            "Box, Jenkins and Reinsel, Time Series Analysis, series G";
        "austres": "Thousands of people living in Australia each quarter, 1971-1993",
            "Brockwell and Davis (1996), Introduction to Time Series and Forecasting";
        "BJsales": "Sales in 150 successive periods",
            "Box and Jenkins (1976), by way of the Time Series Data Library";
        "BJsales.lead": "An indicator that runs ahead of BJsales",
            "Box and Jenkins (1976), by way of the Time Series Data Library";
        "co2": "Carbon dioxide in the air at Mauna Loa each month, 1959-1997",
            "Keeling and Whorf, Scripps Institution of Oceanography";
        "discoveries": "Great inventions and discoveries in each year, 1860-1959",
            "The World Almanac and Book of Facts (1975)";
        "EuStockMarkets": "Four European share indices at each day's close, 1991-1998",
            "Erste Bank AG, Vienna";
        "fdeaths": "UK women's deaths from lung disease each month, 1974-1979",
            "Diggle (1990), Time Series: A Biostatistical Introduction";
        "freeny.y": "The revenue of freeny, as a time series",
            "Freeny (1977), Bell Laboratories";
        "JohnsonJohnson": "Johnson & Johnson's earnings per share each quarter, 1960-1980",
            "Shumway and Stoffer (2000), Time Series Analysis and its Applications";
        "LakeHuron": "Lake Huron's level in feet each year, 1875-1972",
            "Brockwell and Davis (1991), Time Series and Forecasting Methods";
        "ldeaths": "UK deaths from lung disease each month, 1974-1979",
            "Diggle (1990), Time Series: A Biostatistical Introduction";
        "lh": "A hormone in one woman's blood every ten minutes",
            "Diggle (1990), Time Series: A Biostatistical Introduction";
        "lynx": "Lynx trapped in Canada each year, 1821-1934",
            "Brockwell and Davis (1991), Time Series and Forecasting Methods";
        "mdeaths": "UK men's deaths from lung disease each month, 1974-1979",
            "Diggle (1990), Time Series: A Biostatistical Introduction";
        "nhtemp": "New Haven's mean temperature each year, 1912-1971",
            "Vaux and Brinker (1972), Cycles";
        "Nile": "The Nile's flow at Aswan each year, 1871-1970",
            "Durbin and Koopman (2001), Time Series Analysis by State Space Methods";
        "nottem": "Nottingham's mean temperature each month, 1920-1939",
            "Anderson (1976), Time Series Analysis and Forecasting";
        "presidents": "Approval of the US president each quarter, 1945-1974",
            "The Gallup Organisation";
        "Seatbelts": "British road casualties each month, around the 1983 seat-belt law",
            "Harvey (1989), Forecasting, Structural Time Series Models and the Kalman Filter";
        "sunspot.m2014": "Sunspots each month from 1749, as they were reckoned in 2014",
            "WDC-SILSO, Royal Observatory of Belgium";
        "sunspot.month": "Sunspots each month from 1749, as they are reckoned now",
            "WDC-SILSO, Royal Observatory of Belgium";
        "sunspot.year": "Sunspots each year, 1700-1988",
            "Tong (1996), Non-Linear Time Series";
        "sunspots": "Sunspots each month, 1749-1983",
            "Andrews and Herzberg (1985), Data";
        "treering": "Widths of a bristlecone pine's rings over nearly 8000 years",
            "Time Series Data Library, series CA535";
        "UKDriverDeaths": "British drivers killed or badly hurt each month, 1969-1984",
            "Harvey (1989), Forecasting, Structural Time Series Models and the Kalman Filter";
        "UKgas": "Gas burnt in the UK each quarter, 1960-1986",
            "Durbin and Koopman (2001), Time Series Analysis by State Space Methods";
        "USAccDeaths": "Americans killed in accidents each month, 1973-1978",
            "Brockwell and Davis (1991), Time Series: Theory and Methods";
        "uspop": "Millions of Americans at each census, 1790-1970",
            "McNeil (1977), Interactive Data Analysis";
        "WWWusage": "Users connected to one server in each of 100 minutes",
            "Durbin and Koopman (2001), Time Series Analysis by State Space Methods";
    }
    "others" {
        "ability.cov": "Covariances of six ability tests taken by 112 people",
            "Bartholomew (1987), Latent Variable Analysis and Factor Analysis";
        "crimtab": "3000 prisoners counted by height and finger length",
            "Macdonell (1902), by way of Jean R. Lobry and Anne-Béatrice Dufour";
        "euro": "What one euro was worth in 11 former currencies",
            "The rates that the European Union fixed on 31 December 1998";
        "euro.cross": "Exchange rates among 11 currencies that the euro replaced",
            "The rates that the European Union fixed on 31 December 1998";
        "eurodist": "Kilometres by road between 21 European cities",
            "Crystal (1990), The Cambridge Encyclopaedia";
        "freeny.x": "The predictors of freeny, as a matrix",
            "Freeny (1977), Bell Laboratories";
        "gait": "Angles of 39 boys' hips and knees through one stride",
            "Motion Analysis Laboratory, Children's Hospital, San Diego";
        "HairEyeColor": "592 students counted by hair colour, eye colour and sex",
            "Snee (1974), split by sex by Michael Friendly";
        "Harman23.cor": "Correlations of eight body measurements of 305 girls",
            "Harman (1976), Modern Factor Analysis, table 2.3";
        "Harman74.cor": "Correlations of 24 psychological tests of 145 children",
            "Harman (1976), Modern Factor Analysis, table 7.4";
        "iris3": "The iris measurements as a three-way array",
            "Edgar Anderson (1935); Fisher (1936), Annals of Eugenics 7";
        "islands": "The 48 largest land masses, in thousands of square miles",
            "The World Almanac and Book of Facts (1975)";
        "occupationalStatus": "British men counted by their own and their fathers' job status",
            "Goodman (1979), Journal of the American Statistical Association 74";
        "precip": "Inches of rain and snow a year in 70 US cities",
            "Statistical Abstracts of the United States (1975)";
        "rivers": "Miles run by 141 North American rivers",
            "The World Almanac and Book of Facts (1975)";
        "stack.loss": "The response of stackloss, as a vector",
            "Brownlee (1960), Statistical Theory and Methodology in Science and Engineering";
        "stack.x": "The predictors of stackloss, as a matrix",
            "Brownlee (1960), Statistical Theory and Methodology in Science and Engineering";
        "state.abb": "Two-letter codes of the 50 US states",
            "US Bureau of the Census (1977)";
        "state.area": "Square miles covered by each US state",
            "US Bureau of the Census (1977)";
        "state.center": "Longitude and latitude of the middle of each US state",
            "US Bureau of the Census (1977)";
        "state.division": "The census division of each US state",
            "US Bureau of the Census (1977)";
        "state.name": "Names of the 50 US states",
            "US Bureau of the Census (1977)";
        "state.region": "The census region of each US state",
            "US Bureau of the Census (1977)";
        "state.x77": "Population, income and six other figures for each US state",
            "US Bureau of the Census (1977)";
        "Titanic": "Those aboard the Titanic counted by class, sex, age and survival",
            "Dawson (1995), Journal of Statistics Education 3";
        "UCBAdmissions": "Berkeley's 1973 graduate applicants by outcome, sex and department",
            "Bickel, Hammel and O'Connell (1975), Science 187";
        "UScitiesD": "Miles in a straight line between ten US cities",
            "Pierre Legendre";
        "USPersonalExpenditure": "What Americans spent on five things, 1940-1960",
            "The World Almanac and Book of Facts (1962)";
        "VADeaths": "Deaths per 1000 Virginians in 1940 by age, sex and home",
            "Molyneaux, Gilliam and Florant (1947), American Sociological Review";
        "volcano": "Heights of an Auckland volcano on a ten-metre grid",
            "Digitised from a map by Ross Ihaka";
        "WorldPhones": "Thousands of telephones in seven regions, 1951-1961",
            "AT&T (1961), The World's Telephones";
    }
}
