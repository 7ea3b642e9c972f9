// With INSTANCING_ON the object's matrices and each instanced property are arrays.
#if defined(INSTANCING_ON)
#define UNITY_INSTANCING_ENABLED 1
#define UNITY_ANY_INSTANCING_ENABLED 1
#define UNITY_INSTANCED_ARRAY_SIZE 128

static uint unity_InstanceID;
int unity_BaseInstanceID;
cbuffer UnityInstancing_PerDraw {
    float4x4 unity_ObjectToWorldArray[UNITY_INSTANCED_ARRAY_SIZE];
    float4x4 unity_WorldToObjectArray[UNITY_INSTANCED_ARRAY_SIZE];
}
#define unity_ObjectToWorld unity_ObjectToWorldArray[unity_InstanceID]
#define unity_WorldToObject unity_WorldToObjectArray[unity_InstanceID]

#define UNITY_VERTEX_INPUT_INSTANCE_ID uint instanceID : SV_InstanceID;
#define UNITY_GET_INSTANCE_ID(input) input.instanceID
#define UNITY_SETUP_INSTANCE_ID(input) { unity_InstanceID = input.instanceID + unity_BaseInstanceID; }
#define UNITY_TRANSFER_INSTANCE_ID(input, output) output.instanceID = input.instanceID
#define UNITY_INSTANCING_BUFFER_START(name) cbuffer UnityInstancing_##name {
#define UNITY_INSTANCING_BUFFER_END(name) }
#define UNITY_DEFINE_INSTANCED_PROP(type, name) type name[UNITY_INSTANCED_ARRAY_SIZE];
#define UNITY_ACCESS_INSTANCED_PROP(buffer, name) name[unity_InstanceID]
#else
#define UNITY_ANY_INSTANCING_ENABLED 0

float4x4 unity_ObjectToWorld;
float4x4 unity_WorldToObject;

#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_GET_INSTANCE_ID(input) 0
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_TRANSFER_INSTANCE_ID(input, output)
#define UNITY_INSTANCING_BUFFER_START(name)
#define UNITY_INSTANCING_BUFFER_END(name)
#define UNITY_DEFINE_INSTANCED_PROP(type, name) type name;
#define UNITY_ACCESS_INSTANCED_PROP(buffer, name) name
#endif

#define DEFAULT_UNITY_VERTEX_INPUT_INSTANCE_ID UNITY_VERTEX_INPUT_INSTANCE_ID
#define DEFAULT_UNITY_SETUP_INSTANCE_ID(input) UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_INSTANCE_ID UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_INSTANCING_CBUFFER_START(name) UNITY_INSTANCING_BUFFER_START(name)
#define UNITY_INSTANCING_CBUFFER_END UNITY_INSTANCING_BUFFER_END(unnamed)
