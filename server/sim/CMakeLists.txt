sandtable_layer(sim SOURCES picture.c USES base)
