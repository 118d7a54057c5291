"""Builds Scratch 3 projects from descriptions that read like their scripts.

    project(when_flag(ask("Name?"), say(join("Hello, ", answer()))))

A project has a stage with the lists INPUT and OUTPUT, and its loose scripts belong to one sprite.
"""
import hashlib
import io
import json
import zipfile
from dataclasses import dataclass, field

COSTUME = b'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle cx="20" cy="20" r="20"/></svg>'
COSTUME_ID = hashlib.md5(COSTUME).hexdigest()


@dataclass
class Block:
    """Inputs are values, reporters or lists of blocks. A field is a text, or a pair of a name and an id."""
    opcode: str
    inputs: dict = field(default_factory=dict)
    fields: dict = field(default_factory=dict)
    mutation: dict = None
    shadow: bool = False


def block(opcode, **inputs):
    return Block(opcode, inputs)


def _with_inputs(opcode, *names):
    return lambda *values: Block(opcode, dict(zip(names, values, strict=True)))


def _on_list(opcode, *names):
    """The list's name comes last, as in "add 1 to OUTPUT"."""
    return lambda *values: Block(opcode, dict(zip(names, values[:-1], strict=True)),
                                 {"LIST": (values[-1], f"list {values[-1]}")})


def _on_variable(opcode, *names):
    return lambda name, *values: Block(opcode, dict(zip(names, values, strict=True)),
                                       {"VARIABLE": (name, f"variable {name}")})


def _menu(opcode, name, choice):
    return Block(opcode, fields={name: choice}, shadow=True)


say = _with_inputs("looks_say", "MESSAGE")
say_for = _with_inputs("looks_sayforsecs", "MESSAGE", "SECS")
think = _with_inputs("looks_think", "MESSAGE")
hide = _with_inputs("looks_hide")
ask = _with_inputs("sensing_askandwait", "QUESTION")
answer = _with_inputs("sensing_answer")
timer = _with_inputs("sensing_timer")
wait = _with_inputs("control_wait", "DURATION")
wait_until = _with_inputs("control_wait_until", "CONDITION")
plus = _with_inputs("operator_add", "NUM1", "NUM2")
minus = _with_inputs("operator_subtract", "NUM1", "NUM2")
times = _with_inputs("operator_multiply", "NUM1", "NUM2")
divided = _with_inputs("operator_divide", "NUM1", "NUM2")
equals = _with_inputs("operator_equals", "OPERAND1", "OPERAND2")
greater = _with_inputs("operator_gt", "OPERAND1", "OPERAND2")
join = _with_inputs("operator_join", "STRING1", "STRING2")
letter_of = _with_inputs("operator_letter_of", "LETTER", "STRING")
length = _with_inputs("operator_length", "STRING")
add_to = _on_list("data_addtolist", "ITEM")
delete_of = _on_list("data_deleteoflist", "INDEX")
delete_all_of = _on_list("data_deletealloflist")
item_of = _on_list("data_itemoflist", "INDEX")
length_of = _on_list("data_lengthoflist")
show_list = _on_list("data_showlist")
variable = _on_variable("data_variable")
set_to = _on_variable("data_setvariableto", "VALUE")
change_by = _on_variable("data_changevariableby", "VALUE")


def output(value):
    return add_to(value, "OUTPUT")


def when_flag(*body):
    return [Block("event_whenflagclicked"), *body]


def when_cloned(*body):
    return [Block("control_start_as_clone"), *body]


def when_received(message, *body):
    return [Block("event_whenbroadcastreceived", fields={"BROADCAST_OPTION": (message, f"message {message}")}), *body]


def when_timer_passes(seconds, *body):
    return [Block("event_whengreaterthan", {"VALUE": seconds}, {"WHENGREATERTHANMENU": "TIMER"}), *body]


def broadcast_and_wait(message):
    menu = _menu("event_broadcast_menu", "BROADCAST_OPTION", (message, f"message {message}"))
    return block("event_broadcastandwait", BROADCAST_INPUT=menu)


def clone_myself():
    return block("control_create_clone_of",
                 CLONE_OPTION=_menu("control_create_clone_of_menu", "CLONE_OPTION", "_myself_"))


def repeat(count, *body):
    return block("control_repeat", TIMES=count, SUBSTACK=list(body))


def forever(*body):
    return block("control_forever", SUBSTACK=list(body))


def if_then(condition, *body):
    return block("control_if", CONDITION=condition, SUBSTACK=list(body))


def stop(what):
    return Block("control_stop", fields={"STOP_OPTION": what})


def _signature(name, **more):
    return {"tagName": "mutation", "children": [], "proccode": name, "argumentids": "[]", **more}


def define_without_refresh(name, *body):
    prototype = Block("procedures_prototype", shadow=True,
                      mutation=_signature(name, argumentnames="[]", argumentdefaults="[]", warp="true"))
    return [block("procedures_definition", custom_block=prototype), *body]


def call(name):
    return Block("procedures_call", mutation=_signature(name, warp="true"))


class _Writer:
    """Flattens scripts into the table of blocks that project.json has, and notes the names that they use."""

    def __init__(self, scripts):
        self.blocks = {}
        self.names = set()
        for place, script in enumerate(scripts):
            self.blocks[self.stack(script, None)].update(topLevel=True, x=0, y=400 * place)

    def stack(self, blocks, parent):
        ids = []
        for each in blocks:
            ids.append(self.block(each, ids[-1] if ids else parent))
        for earlier, later in zip(ids, ids[1:]):
            self.blocks[earlier]["next"] = later
        return ids[0] if ids else None

    def block(self, block, parent):
        own_id = f"b{len(self.blocks)}"
        fields = {name: list(value) if isinstance(value, tuple) else [value, None]
                  for name, value in block.fields.items()}
        self.names |= {value for value in block.fields.values() if isinstance(value, tuple)}
        saved = self.blocks[own_id] = {"opcode": block.opcode, "next": None, "parent": parent, "inputs": {},
                                       "fields": fields, "shadow": block.shadow, "topLevel": False}
        for name, value in block.inputs.items():
            saved["inputs"][name] = self.input(name, value, own_id)
        if block.mutation:
            saved["mutation"] = block.mutation
        return own_id

    def input(self, name, value, parent):
        if isinstance(value, list):
            return [2, self.stack(value, parent)]
        if not isinstance(value, Block):
            return [1, [10, str(value)]]
        child = self.block(value, parent)
        return [1, child] if value.shadow else [2, child] if name == "CONDITION" else [3, child, [10, ""]]


def _lists(lists):
    return {f"list {name}": [name, list(items)] for name, items in lists.items()}


def describe(*scripts, stage=(), lists=None, sprite_lists=None, visible=True, **more):
    """The content of project.json. `stage` has the stage's scripts, and `more` its other keys."""
    writers = [_Writer(stage), _Writer(scripts)]
    names = sorted(writers[0].names | writers[1].names)
    costume = {"name": "dot", "dataFormat": "svg", "assetId": COSTUME_ID, "md5ext": f"{COSTUME_ID}.svg",
               "rotationCenterX": 20, "rotationCenterY": 20}
    common = {"variables": {}, "broadcasts": {}, "comments": {}, "currentCostume": 0, "costumes": [costume],
              "sounds": [], "volume": 100}
    targets = [
        {**common, "isStage": True, "name": "Stage", "layerOrder": 0, "blocks": writers[0].blocks,
         "lists": _lists({"INPUT": [], "OUTPUT": []} if lists is None else lists),
         "variables": {key: [name, 0] for name, key in names if key.startswith("variable ")},
         "broadcasts": {key: name for name, key in names if key.startswith("message ")}},
        {**common, "isStage": False, "name": "Dot", "layerOrder": 1, "blocks": writers[1].blocks,
         "lists": _lists(sprite_lists or {}), "visible": visible, "x": 0, "y": 0, "size": 100, "direction": 90,
         "draggable": False, "rotationStyle": "all around"}]
    return {"targets": targets, "monitors": [], "extensions": [], "meta": {"semver": "3.0.0"}, **more}


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return packed.getvalue()


def pack(description, **options):
    return zipped({"project.json": json.dumps(description), f"{COSTUME_ID}.svg": COSTUME}, **options)


def project(*scripts, **options):
    """The bytes of an .sb3 file."""
    return pack(describe(*scripts, **options))
