# Writes the file INPUT as the C source OUTPUT, which defines `const struct bytes SYMBOL`.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "0x\\1," values "${hex}")
file(WRITE ${OUTPUT} "#include \"base/bytes.h\"
static const uint8_t data[] = {${values}};
const struct bytes ${SYMBOL} = {data, sizeof data};
")
