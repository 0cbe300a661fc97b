#include "text/visible_text.h"

#include <unictype.h>
#include <unistr.h>

enum { BLANK_BRAILLE = 0x2800 }; /* a symbol to Unicode, and a space to the eye */

bool text_is_visible(const char *text)
{
    const uint32_t unseen =
        UC_CATEGORY_MASK_Z | UC_CATEGORY_MASK_M | UC_CATEGORY_MASK_Cc | UC_CATEGORY_MASK_Cf;
    ucs4_t character = 0;
    for (const uint8_t *at = (const uint8_t *)text; (at = u8_next(&character, at)) != NULL;) {
        if (!uc_is_general_category_withtable(character, unseen) &&
            !uc_is_property_default_ignorable_code_point(character) && character != BLANK_BRAILLE) {
            return true;
        }
    }
    return false;
}
