pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET GLOBAL spng)

sandtable_layer(render USES sim PkgConfig::SPNG SOURCES
    figures.c png.c renderer.c sheets.c streaks.c surface.c)
