local on = {}
for _, condition in ipairs((obj.status or {}).conditions or {}) do
  if condition.status == "True" then on[condition.type] = condition.message or condition.type end
end
if on.Failed then return {status = "Degraded", message = on.Failed} end
local done = on.Succeeded or on.Complete or on.Completed
if done then return {status = "Healthy", message = done} end
if on.Suspended then return {status = "Suspended", message = on.Suspended} end
return {status = "Progressing", message = on.Restarting or on.Running or "Not finished"}
