pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET GLOBAL spng)
pkg_check_modules(CGIF REQUIRED IMPORTED_TARGET GLOBAL cgif)

sandtable_layer(render USES sim PkgConfig::CGIF PkgConfig::SPNG SOURCES
    cloth_and_jelly.c figures.c gif.c glow.c heat_legend.c heat_view.c png.c renderer.c surface.c
    thumbnail.c wind_streaks.c world_renderer.c)
