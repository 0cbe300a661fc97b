pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET GLOBAL spng)
pkg_check_modules(CGIF REQUIRED IMPORTED_TARGET GLOBAL cgif)

sandtable_layer(render USES sim PkgConfig::CGIF PkgConfig::SPNG SOURCES
    world_renderer.c figures.c gif.c png.c renderer.c cloth_and_jelly.c wind_streaks.c surface.c thumbnail.c)
