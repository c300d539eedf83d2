class_name TownsfolkVoice
extends RefCounted
## Reads NPCs aloud with the system's text-to-speech. Silent where it has no voice for the language.


## Each NPC keeps one voice and pitch.
static func speak(sentence: String, npc: String, language: String) -> void:
	if not DisplayServer.has_feature(DisplayServer.FEATURE_TEXT_TO_SPEECH):
		return
	var voices := DisplayServer.tts_get_voices_for_language(language.get_slice("-", 0))
	if voices:
		# Windows reads its input as XML.
		var words := RegEx.create_from_string("[<>&]").sub(sentence, " ", true)
		DisplayServer.tts_speak(words, voices[npc.hash() % voices.size()], 50, 0.85 + npc.hash() % 7 * 0.05)


static func stop() -> void:
	if DisplayServer.has_feature(DisplayServer.FEATURE_TEXT_TO_SPEECH):
		DisplayServer.tts_stop()
