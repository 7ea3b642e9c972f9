cbuffer Host { float host_time; };
