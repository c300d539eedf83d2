@tool
@icon("../icon.svg")
class_name TownsfolkNpc
extends Node
## Makes its parent, a Node2D or a Node3D, a character that the player can walk up to and talk with.

signal player_entered
signal player_exited
signal talk_started
signal talk_ended
signal turn_started(turn: TownsfolkTurn)
signal text_received(piece: String)
signal sentence_received(sentence: String)
## [param action] and [param emotion] are from the persona's lists. [param phase] is thinking, speaking or closing.
signal cue_received(action: String, emotion: String, phase: String)
signal replied(reply: TownsfolkReply)
signal affinity_changed(score: float, level: String)
## A line was a step of a flow, or its last if [member TownsfolkFlow.ended].
signal flow_stepped(flow: TownsfolkFlow)
## The sidecar has been told of this NPC, and calls can name it.
signal joined

const _GROUP := &"townsfolk_npcs"
const _LOOK_SECONDS := 0.1
## The player must go this much further to leave than to arrive, so that standing on the edge changes nothing.
const _LEAVING_MARGIN := 1.3

## The persona's file name, without the extension.
@export var persona := "":
	set(value):
		persona = value
		update_configuration_warnings()
## Set this to give several characters one persona, each with its own memory. Empty means the persona's id.
@export var npc_id := "":
	get:
		return npc_id if npc_id or Engine.is_editor_hint() else persona
## The name of a character that has its own [member npc_id]. Empty means the persona's.
@export var npc_name := ""
## Whether the NPC speaks first.
@export var greets := true
## Spoken if the sidecar has never started. Once it has, the persona's own fallback lines are used.
@export var spare_lines: PackedStringArray
## The ids of others who hear what the player types to this NPC in the dialogue box, and may answer.
@export var company: PackedStringArray
@export_group("Noticing the player")
## The player is the first node in this group.
@export var player_group := &"player"
@export_range(0, 1000, 1, "or_greater", "suffix:px") var range_2d := 120.0
@export_range(0, 20, 0.1, "or_greater", "suffix:m") var range_3d := 2.5
## The input action that starts the talk. If the project has no such action, E and a gamepad's bottom button do.
@export var talk_action := &"talk"
@export_group("Overhead")
@export var shows_prompt := true
@export var shows_bubble := true
## How far above the parent's origin the prompt and the bubble stand.
@export_range(0, 500, 1, "or_greater", "suffix:px") var height_2d := 70.0
@export_range(0, 10, 0.1, "or_greater", "suffix:m") var height_3d := 2.0
@export var bubble_theme: Theme

var is_player_near := false
var is_talking := false
var has_joined := false
## The NPC's latest turn, or null.
var turn: TownsfolkTurn

var _service: TownsfolkService
var _distance := INF
var _is_prepared := false
var _until_leaving := INF
## Made when it is first needed, as most of a large town is never near the player.
var _overhead: TownsfolkOverhead


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	_service = TownsfolkService.required()
	add_to_group(_GROUP)
	add_to_group(group_of(npc_id))
	set_process_unhandled_input(false)
	var clock := Timer.new()
	clock.timeout.connect(_on_tick)
	add_child(clock, false, INTERNAL_MODE_BACK)
	# So that a town's NPCs do not all look in the same frame.
	clock.start(randf_range(0.01, _LOOK_SECONDS))
	clock.wait_time = _LOOK_SECONDS
	_service.roster.set_spare_lines(npc_id, spare_lines)
	_service.turn_started.connect(_on_turn_started)
	_service.partner_changed.connect(_on_partner_changed)
	# A save from before this character first appeared does not have it.
	_service.play_replaced.connect(_join_play)
	_service.connected.connect(_join_play)
	_join_play()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PAUSED:
		_show_prompt(false)


func _unhandled_input(event: InputEvent) -> void:
	if is_player_near and _is_talk_event(event) and can_be_addressed():
		get_viewport().set_input_as_handled()
		start_talk()


func _exit_tree() -> void:
	if is_instance_valid(_service):
		end_talk()
	is_player_near = false


func _validate_property(property: Dictionary) -> void:
	if property.name == "persona" and Engine.is_editor_hint():
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(TownsfolkPersonaFiles.ids())
	elif property.name.ends_with("_2d" if get_parent() is Node3D else "_3d"):
		property.usage &= ~PROPERTY_USAGE_EDITOR


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	if not TownsfolkSpace.is_placed(get_parent()):
		warnings.append("Make this a child of a Node2D or a Node3D, so that it can notice the player.")
	if persona not in TownsfolkPersonaFiles.ids():
		warnings.append("Pick a persona from the game folder. The Townsfolk panel can create that folder.")
	return warnings


## The group of the nodes that stand for one NPC.
static func group_of(npc: String) -> StringName:
	return StringName("%s/%s" % [_GROUP, npc])


## Opens a conversation, and closes any other. The talk action calls this.
func start_talk() -> void:
	if not is_talking:
		var before := turn
		_service.partner = self
		if greets and is_talking and (turn == before or turn.kind != "start_flow"):
			_service.greet(npc_id)


func end_talk() -> void:
	if is_talking:
		_service.partner = null


func say(text: String, options := {}) -> TownsfolkTurn:
	return _service.say(npc_id, text, options)


## A line that nobody prompted, shown in the bubble. Nearer NPCs get the model first.
func bark(about := "") -> TownsfolkTurn:
	var metres := _distance / TownsfolkSpace.units_a_metre(get_parent())
	return _service.bark(npc_id, about, {"distance": metres} if is_finite(metres) else {})


## The turn is the flow's first line. Call it from [signal talk_started] to open a talk with it, and not a greeting.
func start_flow(flow: String, slots := {}) -> TownsfolkTurn:
	return _service.start_flow(npc_id, flow, slots)


## `talking`, `chatting`, `barking`, `acting`, `flow` or `idle`.
func doing() -> String:
	var activities := await _service.activities([npc_id])
	return activities.get(npc_id, {}).get("doing", "idle")


## Handles a tool for this NPC alone. See [TownsfolkTools].
func handle_tool(tool: String, handler: Callable) -> void:
	TownsfolkService.instance.tools.handle(tool, handler, npc_id)


func display_name() -> String:
	return npc_name if npc_name else _service.roster.name_of(npc_id)


## Whether the talk action would start a talk with this NPC: the nearest in range, while there is no other talk.
func can_be_addressed() -> bool:
	if not is_player_near or _service.partner:
		return false
	for other: TownsfolkNpc in get_tree().get_nodes_in_group(_GROUP):
		if other.is_player_near and other._distance < _distance:
			return false
	return true


func _on_tick() -> void:
	_until_leaving -= _LOOK_SECONDS
	if _until_leaving <= 0:
		end_talk()
	_look_for_player()
	# The model reads ahead for one NPC at a time, so only the one that would be addressed asks.
	var is_next := can_be_addressed()
	if is_next and not _is_prepared:
		_service.prepare(npc_id)
		# One that is further away may have looked first.
		get_tree().call_group(_GROUP, "_show_prompt", false)
	_is_prepared = is_next
	_show_prompt(is_next and shows_prompt)


func _show_prompt(is_shown: bool) -> void:
	if is_shown or _overhead:
		_made_overhead().show_prompt(is_shown)


func _made_overhead() -> TownsfolkOverhead:
	if not _overhead:
		_overhead = TownsfolkOverhead.new(self)
		add_child(_overhead, false, INTERNAL_MODE_BACK)
	return _overhead


func _look_for_player() -> void:
	var player := get_tree().get_first_node_in_group(player_group)
	var body := get_parent()
	_distance = INF
	if TownsfolkSpace.is_shared(body, player):
		_distance = body.global_position.distance_to(player.global_position) if body.is_visible_in_tree() else INF
	var reach := range_3d if body is Node3D else range_2d
	if not is_player_near and _distance <= reach:
		is_player_near = true
		set_process_unhandled_input(true)
		player_entered.emit()
	elif is_player_near and _distance > reach * _LEAVING_MARGIN:
		is_player_near = false
		set_process_unhandled_input(false)
		end_talk()
		player_exited.emit()


func _is_talk_event(event: InputEvent) -> bool:
	if InputMap.has_action(talk_action):
		return event.is_action_pressed(talk_action)
	var is_key: bool = event is InputEventKey and event.physical_keycode == KEY_E and not event.echo
	return event.is_pressed() and (is_key or event is InputEventJoypadButton and event.button_index == JOY_BUTTON_A)


func _join_play() -> void:
	_is_prepared = false
	if npc_id != persona:
		var named := {"name": npc_name} if npc_name else {}
		_service.request("spawn", named.merged({"npc": npc_id, "persona": persona}))
	if npc_id != persona or not has_joined:
		has_joined = true
		joined.emit()


func _on_partner_changed(partner: TownsfolkNpc) -> void:
	if is_talking == (partner == self):
		return
	is_talking = partner == self
	_until_leaving = INF
	if is_talking:
		_show_prompt(false)
		talk_started.emit()
	else:
		for npc in PackedStringArray([npc_id]) + company:
			_service.end(npc)
		talk_ended.emit()


func _on_turn_started(started: TownsfolkTurn) -> void:
	if started.npc != npc_id:
		return
	turn = started
	if not turn.is_overheard():
		_until_leaving = INF
	if shows_bubble and is_inside_tree():
		_made_overhead().bubble.follow(turn)
	turn.text_received.connect(text_received.emit)
	turn.sentence_received.connect(sentence_received.emit)
	turn.cue_received.connect(cue_received.emit)
	turn.finished.connect(_on_turn_finished)
	turn_started.emit(turn)


func _on_turn_finished(reply: TownsfolkReply) -> void:
	if reply.ends_conversation and is_talking:
		_until_leaving = TownsfolkReply.reading_seconds(reply.text)
	replied.emit(reply)
	if reply.flow:
		flow_stepped.emit(reply.flow)
