pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET GLOBAL spng)

sandtable_layer(render USES sim PkgConfig::SPNG SOURCES png.c renderer.c)
