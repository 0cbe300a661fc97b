sandtable_layer(codec USES sim SOURCES rule_table.c snapshot.c)
