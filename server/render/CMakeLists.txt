pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET GLOBAL spng)

sandtable_layer(render USES sim PkgConfig::SPNG SOURCES
    cloth_and_jelly.c figures.c gif.c glow.c heat_legend.c heat_view.c png.c renderer.c surface.c
    light.c lzw.c thumbnail.c wind_streaks.c world_renderer.c)
