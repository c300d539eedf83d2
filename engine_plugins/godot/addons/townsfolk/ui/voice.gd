class_name TownsfolkVoice
extends RefCounted
## Reads NPCs aloud with the system's text-to-speech. Silent where it has no voice for the language.

## By language. Listing them is slow.
static var _voices: Dictionary[String, PackedStringArray] = {}


## The first listing of voices can take half a second, which is better spent while a scene loads.
static func warm_up() -> void:
	if not ProjectSettings.get_setting("audio/general/text_to_speech"):
		push_warning("For NPCs to speak aloud, turn on Audio > General > Text to Speech in Project Settings.")
	elif DisplayServer.has_feature(DisplayServer.FEATURE_TEXT_TO_SPEECH):
		DisplayServer.tts_get_voices()


## Each NPC keeps one voice and pitch.
static func speak(sentence: String, npc: String, language: String) -> void:
	if not DisplayServer.has_feature(DisplayServer.FEATURE_TEXT_TO_SPEECH):
		return
	if not _voices.get(language):
		_voices[language] = DisplayServer.tts_get_voices_for_language(language.get_slice("-", 0))
	var voices := _voices[language]
	if voices:
		# Windows reads its input as XML.
		var words := RegEx.create_from_string("[<>&]").sub(sentence, " ", true)
		DisplayServer.tts_speak(words, voices[npc.hash() % voices.size()], 50, 0.85 + npc.hash() % 7 * 0.05)


static func stop() -> void:
	if DisplayServer.has_feature(DisplayServer.FEATURE_TEXT_TO_SPEECH):
		DisplayServer.tts_stop()
