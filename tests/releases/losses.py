"""What a program written against a release would miss today. Additions are never a loss."""


def lost_from_document(then, now):
    """Operations, replies, fields and choices that have left the OpenAPI document, and fields that it now demands."""

    def resolved(node, document):
        while isinstance(node, dict) and "$ref" in node:
            node = document["components"]["schemas"][node["$ref"].rpartition("/")[2]]
        return node

    def branches(node, document):
        node = resolved(node, document)
        choices = node.get("anyOf") or node.get("oneOf")
        return [leaf for choice in choices for leaf in branches(choice, document)] if choices else [node]

    def schema_losses(old, new, where, is_request):
        for branch in branches(old, then):
            tries = [list(branch_losses(branch, other, where, is_request)) for other in branches(new, now)]
            yield from min(tries, key=len)

    def branch_losses(old, new, where, is_request):
        if "type" in new and old.get("type", new["type"]) != new["type"]:
            yield from [f"{where} is no longer {old['type']}"] * 100  # Never the nearest branch.
        if choices := _choices(new):
            yield from (f"{where} has lost {value!r}" for value in _choices(old) if value not in choices)
        needed_then, needed_now = set(old.get("required", ())), set(new.get("required", ()))
        for name in needed_now - needed_then if is_request else needed_then - needed_now:
            yield f"{where}.{name} is {'now' if is_request else 'no longer'} required"
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from schema_losses(field, new["properties"][name], f"{where}.{name}", is_request)
            else:
                yield f"{where}.{name} is gone"
        if "items" in old:
            yield from schema_losses(old["items"], new.get("items", {}), f"{where}[]", is_request)

    def losses(old, new, where):
        for name, part in old.items():
            if name == "parameters" and isinstance(part, list):
                kept = [parameter["name"] for parameter in new.get(name, ())]
                yield from (f"{where} has lost {one['name']}" for one in part if one["name"] not in kept)
            elif name == "example" or not isinstance(part, dict):
                continue
            elif name not in new:
                yield f"{where} {name} is gone"
            elif name == "schema":
                yield from schema_losses(part, new[name], where, "requestBody" in where)
            else:
                yield from losses(part, new[name], f"{where} {name}")

    return sorted(set(losses(then["paths"], now["paths"], "paths")))


def _by_position(parameters):
    stars = (place for place, name in enumerate(parameters) if name.startswith("*"))
    return [name.removesuffix("=") for name in parameters[: next(stars, len(parameters))]]


def _choices(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum", [])
