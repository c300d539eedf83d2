"""What content may cost. Mods come from strangers, so each of these is refused quickly rather than attempted."""

FILE_BYTES = 1 << 20
# Values and characters are counted with every YAML alias expanded.
FILE_VALUES = 50_000
NESTING = 32
PROBLEMS_PER_FILE = 20
LANGUAGES_CHECKED = 50
FOLDER_DEPTH = 8
ID_CHARACTERS = 200

MOD_ENTRIES = 5000
MOD_BYTES = 8 << 20
# Each character of a condition counts as one, since it costs as much to read.
MOD_VALUES = 400_000
MOD_ERRORS = 1000
# With everything that they inherit.
PERSONA_BYTES = 512 << 10
MOD_PERSONA_BYTES = 32 << 20
EXTENDS_DEPTH = 16

CONDITION_CHARACTERS = 1000
CONDITION_NESTING = 20

TOOL_DEPTH = 5
TOOL_PROPERTIES = 32
TOOL_ENUM_VALUES = 1000
# The least that a call must contain: the product of nested `minItems`, and `minLength`.
TOOL_SMALLEST_CALL = 1000

CARD_BYTES = 32 << 20
CARD_TEXT_BYTES = 8 << 20
CARD_GREETINGS = 50
CARD_GREETING_CHARACTERS = 2000
CARD_KEYWORDS = 100
CARD_KEYWORD_CHARACTERS = 100
