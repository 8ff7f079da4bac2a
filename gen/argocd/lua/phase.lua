local state = (obj.status or {}).state or {}
local phase = state.phase or "Pending"
local final = {Completed = "Healthy", Failed = "Degraded", Terminated = "Degraded", Aborted = "Degraded"}
return {status = final[phase] or "Progressing", message = state.message and phase .. ": " .. state.message or phase}
